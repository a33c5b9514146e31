"""What each ONNX operation adds to the sketch.

A function takes the sketch, then the operation's inputs, then its attributes, under ONNX's names.
One that is given what it does not name is refused, so nothing is ever passed over.
"""

from collections.abc import Callable

from engine.files.onnx_import.operations import arithmetic, layers, reshaping
from engine.files.onnx_import.sketch import Value
from engine.shapes import Array

OPERATIONS: dict[str, Callable[..., Value | Array]] = {
    "Gemm": layers.gemm,
    "MatMul": lambda s, x, w: layers.gemm(s, x, w),
    "Conv": layers.conv,
    "MaxPool": layers.pooling("max"),
    "AveragePool": layers.pooling("average"),
    "GlobalMaxPool": lambda s, x: layers.whole_pool(s, x, "max"),
    "GlobalAveragePool": lambda s, x: layers.whole_pool(s, x, "average"),
    "ReduceMax": layers.reducing("max"),
    "ReduceMean": layers.reducing("average"),
    "BatchNormalization": layers.batch_norm,
    "LayerNormalization": layers.layer_norm,
    "Dropout": layers.dropout,
    "Softmax": layers.softmax,
    "LogSoftmax": layers.softmax,
    "Add": arithmetic.add,
    "Sum": arithmetic.add,
    "Concat": arithmetic.concat,
    "FeatureVectorizer": arithmetic.concat,
    "Sub": arithmetic.sub,
    "Mul": arithmetic.mul,
    "Div": arithmetic.div,
    "Max": layers.maximum,
    "Scaler": arithmetic.scaler,
    "Identity": reshaping.identity,
    "Cast": reshaping.cast,
    "Pad": reshaping.pad,
    "Flatten": reshaping.flatten,
    "Reshape": reshaping.reshape,
    "Squeeze": reshaping.squeeze,
    "Unsqueeze": reshaping.unsqueeze,
    "Transpose": reshaping.transpose,
    "Shape": reshaping.shape_of,
    "ArgMax": reshaping.arg_max,
    "ArrayFeatureExtractor": reshaping.labelled,
    "ZipMap": reshaping.zip_map,
}
"""Activations are not listed, since they are known by their curves."""
