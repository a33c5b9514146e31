"""The real sets that come with scikit-learn."""

from typing import Annotated, Literal

from engine.data.source import RawData, Source
from engine.messages import Message, Progress
from engine.settings import Choice, Option

BUNDLED = {
    "digits": Option("Digits", "1,797 handwritten digits of 8×8 pixels (Alpaydin and Kaynak)."),
    "iris": Option("Iris", "150 flowers of three species, with 4 measurements (Fisher)."),
    "wine": Option("Wine", "178 wines of three cultivars, with 13 measurements (Forina et al.)."),
    "cancer": Option("Breast cancer", "569 tumours, malignant or benign (Wolberg et al.)."),
    "diabetes": Option("Diabetes", "How far the disease went in 442 patients (Efron et al.)."),
}


class Bundled(Source):
    kind: Literal["bundled"] = "bundled"
    name: Annotated[str, Choice(BUNDLED)]

    @property
    def title(self) -> Message:
        return Message(BUNDLED[self.name].label)

    def load(self, progress: Progress) -> RawData:
        from sklearn import datasets

        if self.name == "digits":
            data = datasets.load_digits()
            return RawData(data.images, data.target, "classification", targets=("digit",))
        if self.name == "diabetes":
            data = datasets.load_diabetes(scaled=False)
            columns = tuple(data.feature_names)
            return RawData(data.data, data.target, "regression", columns, ("progression",))
        load = {
            "iris": datasets.load_iris,
            "wine": datasets.load_wine,
            "cancer": datasets.load_breast_cancer,
        }
        data = load[self.name]()
        columns = tuple(str(name) for name in data.feature_names)
        return RawData(
            data.data, data.target_names[data.target], "classification", columns, ("class",)
        )
