"""Each kind of layer as a PyTorch expression, and the few classes that PyTorch lacks."""

from collections.abc import Callable
from typing import Any

from engine.design.survey import Facts
from engine.shapes import Shape, is_image, size

CLASSES = {
    "Block": '''
class Block:
    """A linear map, then normalisation, activation, dropout and a skip, where they are given."""

    def __init__(self, *sizes, init, norm=None, act=None, drop=None, skip=False, **options):
        super().__init__(*sizes, **options)
        init(self.weight)
        if self.bias is not None:
            nn.init.zeros_(self.bias)
        self.norm, self.act, self.drop, self.skip = norm, act, drop, skip

    def forward(self, x):
        y = super().forward(x)
        for stage in self.children():
            y = stage(y)
        return x + y if self.skip else y
''',
    "Dense": '''
class Dense(Block, nn.Linear):
    """Takes the numbers of inputs and of units."""
''',
    "Conv": '''
class Conv(Block, nn.Conv2d):
    """Takes the numbers of channels and of filters, and the kernel's side."""
''',
    "Gain": '''
class Gain(nn.Module):
    """Multiplies each value by a learned number."""

    def __init__(self, *shape, rate_factor, sparsity):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(shape))
        self.rate_factor, self.sparsity = rate_factor, sparsity

    def forward(self, x):
        self.sizes = x.detach().square().mean(dim=0).sqrt()
        return x * self.weight
''',
    "Step": """
class Step(nn.Module):
    def forward(self, x):
        return (x >= 0) + 0 * x  # the second term gives it a slope, of 0
""",
    "Sine": """
class Sine(nn.Module):
    def forward(self, x):
        return torch.sin(x)
""",
    "ClassicDropout": '''
class ClassicDropout(nn.Dropout):
    """Scales values down in evaluation, where nn.Dropout scales them up in training."""

    def forward(self, x):
        return super().forward(x) * (1 - self.p)
''',
}

ACTIVATIONS = {
    "none": "nn.Identity()",
    "step": "Step()",
    "sigmoid": "nn.Sigmoid()",
    "tanh": "nn.Tanh()",
    "relu": "nn.ReLU()",
    "leaky-relu": "nn.LeakyReLU()",
    "elu": "nn.ELU()",
    "gelu": 'nn.GELU("tanh")',
    "gelu-exact": "nn.GELU()",
    "silu": "nn.SiLU()",
    "softplus": "nn.Softplus()",
    "sine": "Sine()",
}
INITIALISERS = {
    "he": "nn.init.kaiming_normal_",
    "he-uniform": "nn.init.kaiming_uniform_",
    "xavier": "nn.init.xavier_normal_",
    "xavier-uniform": "nn.init.xavier_uniform_",
    "lecun": 'lambda w: nn.init.kaiming_normal_(w, nonlinearity="linear")',
    "orthogonal": "nn.init.orthogonal_",
    "normal": "lambda w: nn.init.normal_(w, std={scale})",
    "constant": "lambda w: nn.init.constant_(w, {scale})",
    "zeros": "nn.init.zeros_",
}
NORMS: dict[str, Callable[[Shape], str]] = {
    "batch": lambda shape: f"nn.BatchNorm{2 if is_image(shape) else 1}d({shape[0]})",
    "layer": lambda shape: f"nn.LayerNorm({shape if is_image(shape) else shape[0]})",
}
POOLS = {
    "max": "nn.MaxPool2d({window})",
    "average": "nn.AvgPool2d({window})",
    "global-max": "nn.Sequential(nn.AdaptiveMaxPool2d(1), nn.Flatten())",
    "global-average": "nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten())",
}


def _dropout(layer: Any) -> str:
    kind = "nn.Dropout" if layer.dropout_scaling == "training" else "ClassicDropout"
    return f"{kind}({layer.dropout})"


def _weight_options(layer: Any) -> list[str]:
    name = layer.automatic_init() if layer.init == "auto" else layer.init
    init = INITIALISERS[name].format(scale=layer.init_scale)
    return [*["bias=False"] * (not layer.bias), f"init={init}"]


def _block_options(layer: Any, facts: Facts) -> list[str]:
    options = []
    if layer.norm != "none":
        options.append(f"norm={NORMS[layer.norm](facts.shape)}")
    if layer.activation != "none":
        options.append(f"act={ACTIVATIONS[layer.activation]}")
    if layer.dropout:
        options.append(f"drop={_dropout(layer)}")
    if layer.skips(facts.site):
        options.append("skip=True")
    return options + _weight_options(layer)


def _dense(facts: Facts, options: list[str]) -> str:
    return f"Dense({size(facts.site.input)}, {facts.shape[0]}, {', '.join(options)})"


def _conv(layer: Any, facts: Facts) -> str:
    options = [f"stride={layer.stride}"] * (layer.stride > 1) + [f"padding={layer.margin}"]
    sizes = f"{facts.site.input[0]}, {layer.filters}, {layer.kernel}"
    return f"Conv({sizes}, {', '.join(options + _block_options(layer, facts))})"


def _pool(layer: Any, facts: Facts) -> str:
    stride = f", stride={layer.stride}" if layer.stride else ""
    return POOLS[layer.pooling].format(window=f"{layer.window}{stride}")


def _gain(layer: Any, facts: Facts) -> str:
    shape = ", ".join(map(str, facts.shape))
    return f"Gain({shape}, rate_factor={layer.rate_factor}, sparsity={layer.sparsity})"


MODULES: dict[str, Callable[[Any, Facts], str]] = {
    "dense": lambda layer, facts: _dense(facts, _block_options(layer, facts)),
    "conv": _conv,
    "activation": lambda layer, facts: ACTIVATIONS[layer.activation],
    "norm": lambda layer, facts: NORMS[layer.norm](facts.shape),
    "gain": _gain,
    "dropout": lambda layer, facts: _dropout(layer),
    "pool": _pool,
    "output": lambda layer, facts: _dense(facts, _weight_options(layer)),
}
JOINS: dict[str, Callable[[list[str]], str]] = {
    "add": " + ".join,
    "concat": lambda parts: f"torch.cat([{', '.join(parts)}], dim=1)",
}
"""These have no module: they are written into `forward`."""
