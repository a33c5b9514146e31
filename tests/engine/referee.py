"""A project rebuilt from PyTorch's own functions, with one table for each registry."""

import math

import torch
import torch.nn.functional as F
from torch import optim
from torch.nn import init
from torch.optim import lr_scheduler

from engine.design.graph import INPUT, OUTPUT

torch.set_num_threads(1)

NO_REFEREE = {
    ("head", "step"): "PyTorch has no perceptron rule; it is checked against the textbook's.",
    ("head", "auto"): "It stands for one of the other heads.",
}

ACTIVATIONS = {
    "none": lambda z: z,
    "step": lambda z: torch.heaviside(z.detach(), z.new_ones(())) + 0 * z,
    "sigmoid": torch.sigmoid,
    "tanh": torch.tanh,
    "relu": F.relu,
    "leaky-relu": F.leaky_relu,
    "elu": F.elu,
    "gelu-exact": F.gelu,
    "gelu": lambda z: F.gelu(z, approximate="tanh"),
    "silu": F.silu,
    "softplus": lambda z: F.softplus(z, threshold=50),
    "sine": torch.sin,
}
HEADS = {"softmax": lambda z: z.softmax(1), "sigmoid": torch.sigmoid, "linear": lambda z: z}
NORMS = {
    "batch": lambda x, p, training: F.batch_norm(
        x, p("running_mean"), p("running_var"), p("weight"), p("bias"), training
    ),
    "layer": lambda x, p, training: F.layer_norm(x, x.shape[1:], p("weight"), p("bias")),
}
POOLS = {
    "max": lambda x, layer: F.max_pool2d(x, layer.window, layer.stride),
    "average": lambda x, layer: F.avg_pool2d(x, layer.window, layer.stride),
    "global-max": lambda x, layer: F.adaptive_max_pool2d(x, 1).flatten(1),
    "global-average": lambda x, layer: F.adaptive_avg_pool2d(x, 1).flatten(1),
}
INITIALISERS = {
    "he": lambda w, scale: init.kaiming_normal_(w),
    "he-uniform": lambda w, scale: init.kaiming_uniform_(w),
    "xavier": lambda w, scale: init.xavier_normal_(w),
    "xavier-uniform": lambda w, scale: init.xavier_uniform_(w),
    "lecun": lambda w, scale: init.kaiming_normal_(w, nonlinearity="linear"),
    "orthogonal": lambda w, scale: init.orthogonal_(w),
    "normal": lambda w, scale: init.normal_(w, std=scale),
    "constant": init.constant_,
    "zeros": lambda w, scale: init.zeros_(w),
}
OPTIMISERS = {
    "sgd": optim.SGD,
    "momentum": lambda p, **options: optim.SGD(p, momentum=0.9, **options),
    "nesterov": lambda p, **options: optim.SGD(p, momentum=0.9, nesterov=True, **options),
    "rmsprop": optim.RMSprop,
    "adam": optim.Adam,
    "adamw": optim.AdamW,
}


def _warm_up(optimiser, settings, per_epoch):
    steps = round(settings.warmup_epochs * per_epoch)
    return lr_scheduler.LinearLR(optimiser, 1 / steps, total_iters=steps - 1)


def _cosine(optimiser, settings, per_epoch):
    return lr_scheduler.CosineAnnealingLR(optimiser, settings.epochs * per_epoch)


SCHEDULES = {
    "constant": lambda optimiser, *_: lr_scheduler.ConstantLR(optimiser, 1),
    "step": lambda optimiser, settings, per_epoch: lr_scheduler.StepLR(
        optimiser, settings.step_epochs * per_epoch, settings.step_factor
    ),
    "cosine": _cosine,
    "warmup": _warm_up,
    "warmup-cosine": lambda *given: lr_scheduler.ChainedScheduler(
        [_warm_up(*given), _cosine(*given)]
    ),
}


def _cross_entropy(z, target, head, settings):
    if head == "softmax":
        return F.cross_entropy(z, target.argmax(1), reduction="none")[:, None]
    return F.binary_cross_entropy_with_logits(z, target, reduction="none")


def _focal(z, target, head, settings):
    """PyTorch has no focal loss, so autograd differentiates the definition."""
    plain, alpha = _cross_entropy(z, target, head, settings), settings.focal_alpha
    a = 1 if head == "softmax" else alpha * target + (1 - alpha) * (1 - target)
    return a * (1 - torch.exp(-plain)) ** settings.focal_gamma * plain


def _on_outputs(loss):
    return lambda z, target, head, settings: loss(HEADS[head](z), target, reduction="none")


LOSSES = {
    "cross-entropy": _cross_entropy,
    "focal": _focal,
    "mse": _on_outputs(F.mse_loss),
    "mae": _on_outputs(F.l1_loss),
    "huber": _on_outputs(F.huber_loss),
}


class Site:
    """One node's arrays. With `kept`, the engine's dropout draws, it is in training."""

    def __init__(self, node, arrays, kept):
        self.node, self.layer, self.arrays, self.kept = node, node.layer, arrays, kept

    def array(self, name):
        return self.arrays.get(f"{self.node.id}.{name}")

    def linear(self, x):
        return F.linear(x.flatten(1), self.array("weight"), self.array("bias"))

    def conv(self, x):
        layer = self.layer
        padding = layer.kernel // 2 if layer.padding is None else layer.padding
        return F.conv2d(x, self.array("weight"), self.array("bias"), layer.stride, padding)

    def norm(self, x, prefix=""):
        training = self.kept is not None
        return NORMS[self.layer.norm](x, lambda name: self.array(prefix + name), training)

    def drop(self, x):
        keep, inverted = 1 - self.layer.dropout, self.layer.dropout_scaling == "training"
        if self.kept is None or keep == 1:
            return x if inverted else x * keep
        return (
            x * torch.tensor(self.kept[self.node.id]).reshape(x.shape) / (keep if inverted else 1)
        )

    def block(self, x, z):
        z = z if self.layer.norm == "none" else self.norm(z, "norm.")
        a = self.drop(ACTIVATIONS[self.layer.activation](z))
        return a + x if self.layer.skip and a.shape == x.shape else a


def _concat(site, *inputs):
    alike = len({x.shape[2:] for x in inputs}) == 1
    return torch.cat([x if alike else x.flatten(1) for x in inputs], 1)


LAYERS = {
    "input": lambda site, x: x,
    "dense": lambda site, x: site.block(x, site.linear(x)),
    "conv": lambda site, x: site.block(x, site.conv(x)),
    "activation": lambda site, x: ACTIVATIONS[site.layer.activation](x),
    "norm": Site.norm,
    "gain": lambda site, x: x * site.array("weight"),
    "dropout": Site.drop,
    "pool": lambda site, x: POOLS[site.layer.pooling](x, site.layer),
    "add": lambda site, *inputs: sum(inputs),
    "concat": _concat,
    "output": Site.linear,
}


class Referee:
    """Starts from a float64 trainer's weights, and trains on the batches that it is handed."""

    def __init__(self, trainer):
        self.design, self.head = trainer.survey.design, trainer.survey.head
        self.settings = settings = trainer.settings
        self.signature, train = trainer.dataset.signature, trainer.dataset.train
        self.x = torch.tensor(train.x).double().reshape(-1, *self.signature.input_shape)
        self.y = torch.tensor(train.y)
        self.arrays = {
            key: torch.tensor(array, requires_grad="running" not in key)
            for key, array in trainer.weights.named().items()
        }
        self.trained = [array for array in self.arrays.values() if array.requires_grad]
        self.matrices = [self.arrays[f"{node.id}.weight"] for node in trainer.survey.layers]
        nodes = (node for node in self.design.order if not node.bypassed)
        self.gains = {f"{n.id}.weight": n.layer for n in nodes if n.layer.kind == "gain"}
        factors = {key: layer.rate_factor for key, layer in self.gains.items()}
        groups = [
            {"params": array, "lr": settings.lr * factors.get(key, 1)}
            for key, array in self.arrays.items()
            if array.requires_grad
        ]
        self.optimiser = OPTIMISERS[settings.optimizer](groups, weight_decay=settings.weight_decay)
        self.visited = []
        per_epoch = len(train) // settings.batch_size
        self.schedule = SCHEDULES[settings.schedule](self.optimiser, settings, per_epoch)

    def logits(self, x, kept=None):
        values = self.values = {"": x}
        for node in self.design.order:
            inputs = [
                values[i] for i in ([""] if node.id == INPUT else self.design.sources[node.id])
            ]
            run = LAYERS[node.layer.kind]
            values[node.id] = (
                inputs[0] if node.bypassed else run(Site(node, self.arrays, kept), *inputs)
            )
        return values[OUTPUT]

    def loss(self, z, y):
        name, weights = self.settings.loss, self.settings.class_weights
        classifies = self.signature.task == "classification"
        if name == "auto":
            name = "cross-entropy" if classifies and self.head != "linear" else "mse"
        if classifies:
            target = y[:, None] if z.shape[1] == 1 else F.one_hot(y.long(), z.shape[1])
        else:
            target = y
        losses = LOSSES[name](z, target.double(), self.head, self.settings).mean(1)
        if weights == "none":
            return losses.mean()
        if weights == "balanced":
            weights = 1 / self.y.bincount().double()
        weights = torch.as_tensor(weights, dtype=torch.float64)
        if (name, self.head) == ("cross-entropy", "softmax"):
            return F.cross_entropy(z, y.long(), weights)
        return (losses * weights[y]).sum() / weights[y].sum()

    def step(self, rows, kept):
        settings = self.settings
        self.optimiser.zero_grad()
        loss = total = self.loss(self.logits(self.x[rows], kept), self.y[rows])
        for w in self.matrices if settings.l1 or settings.l2 else ():
            total = total + settings.l1 * w.abs().sum() + settings.l2 * w.square().sum()
        for key, layer in self.gains.items():
            x = self.values[self.design.sources[key.removesuffix(".weight")][0]].detach()
            sizes = x.square().mean(0).sqrt()
            total = total + layer.sparsity * (self.arrays[key].abs() * sizes).sum()
        total.backward()
        if settings.clip:
            torch.nn.utils.clip_grad_norm_(self.trained, settings.clip)
        self.optimiser.step()
        self.schedule.step()
        if settings.averaging:
            self.visited.append({key: array.detach().clone() for key, array in self.arrays.items()})
        return loss.item()

    def finish(self):
        """The running average, from its closed form: step t counts t (t + 1) … (t + 4)."""
        counts = [math.perm(t + 4, 5) for t in range(1, len(self.visited) + 1)]
        for key in self.arrays if counts else ():
            terms = (
                count * arrays[key] for count, arrays in zip(counts, self.visited, strict=True)
            )
            self.arrays[key] = sum(terms) / sum(counts)
