"""Pictures arrive whole, in the classes and parts that their folders give them."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import engine
from engine.data.dataset import DataSettings, load_dataset
from engine.data.new_rows import read_new_rows
from engine.data.sources import find_source


def pattern(seed):
    return np.random.default_rng(seed).random((6, 8))


def save_deep_colour(path, values):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in np.dstack([values] * 3))
    header = b"IHDR" + struct.pack(">IIBBBBB", 8, 6, 16, 2, 0, 0, 0)
    chunks = (header, b"IDAT" + zlib.compress(rows), b"IEND")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))


def as_bytes(values):
    return Image.fromarray((values * 255).astype(np.uint8))


def save_turned(path, values):
    exif = Image.Exif()
    exif[0x0112] = 6
    as_bytes(np.rot90(values)).save(path, "PNG", exif=exif)


def save_on_clear(path, values):
    Image.merge("LA", [Image.new("L", (8, 6), 255), as_bytes(values)]).save(path, "PNG")


SAVERS = {
    "dim.png": lambda path, v: Image.fromarray((v * 200).astype(np.uint16)).save(path),
    "wide.tif": lambda path, v: Image.fromarray((v * 2e9).astype(np.int32)).save(path),
    "float.tif": lambda path, v: Image.fromarray((v / 1e3 - 0.01).astype(np.float32)).save(path),
    "colour.png": lambda path, v: save_deep_colour(path, v * 500),
    "clear.png": save_on_clear,
    "turned.png": save_turned,
    "photo.jfif": lambda path, v: as_bytes(v).save(path, "JPEG", quality=100),
    "old.tga": lambda path, v: as_bytes(v).save(path),
    "no-suffix": lambda path, v: as_bytes(v).save(path, "PNG"),
}


def fill(root, folders, count=4, name="a.png", save=lambda path, v: as_bytes(v).save(path)):
    for index, folder in enumerate(folders):
        (root / folder).mkdir(parents=True, exist_ok=True)
        for n in range(count):
            save(root / folder / f"{n}-{name}", pattern(100 * index + n))


def dataset_of(path, **settings):
    return load_dataset(DataSettings(source=find_source(path), **settings))


def said(dataset):
    return " ".join(str(caution.message) for caution in dataset.cautions)


@pytest.mark.parametrize("name", SAVERS)
def test_any_kind_keeps_its_pattern_and_is_predicted_as_it_was_trained(tmp_path, name):
    fill(tmp_path, "ab", name=name, save=SAVERS[name])
    dataset = dataset_of(tmp_path)
    assert len(dataset.raw.y) == 8 and not dataset.cautions
    assert np.corrcoef(dataset.raw.x[0, ..., 0].ravel(), pattern(0).ravel())[0, 1] > 0.999
    assert np.array_equal(read_new_rows(tmp_path / "b", dataset.encoder).inputs, dataset.raw.x[4:])


def test_brighter_pictures_do_not_change_how_a_model_reads_the_others(tmp_path):
    fill(tmp_path, "ab", 10, "dim.png", SAVERS["dim.png"])
    before = dataset_of(tmp_path)
    Image.fromarray(np.full((6, 8), 9000, np.uint16)).save(tmp_path / "b/z.png")
    after = load_dataset(DataSettings(source=find_source(tmp_path)), before.encoder)
    assert np.array_equal(after.raw.x[:20], before.raw.x) and after.holds_out(before.encoder, "")


def test_a_model_of_arrays_reads_pictures_on_its_own_scale(tmp_path):
    np.savez(tmp_path / "set.npz", x=[pattern(n) for n in range(20)], y=np.arange(20) % 2)
    as_bytes(pattern(0)).save(tmp_path / "new.png")
    rows = read_new_rows(tmp_path / "new.png", dataset_of(tmp_path / "set.npz").encoder)
    assert np.allclose(rows.inputs[0, ..., 0], pattern(0), atol=0.02)


def test_linked_classes_count_and_what_is_left_out_is_named(tmp_path, symlink):
    fill(tmp_path, ["set/01", "elsewhere", "set"])
    for link, target in (("02", "elsewhere"), ("01/again", "set"), ("gone", "nowhere")):
        symlink(tmp_path / "set" / link, tmp_path / target)
    (tmp_path / "set/empty").mkdir()
    (tmp_path / "set/phone").mkdir()
    (tmp_path / "set/phone/1.heic").write_bytes(b"not known")
    dataset = dataset_of(tmp_path / "set")
    assert (dataset.encoder.targets.labels, len(dataset.raw.y)) == (("01", "02"), 8)
    for words in (
        "3 (empty, gone, phone)",
        "1 (phone/1.heic)",
        "no class's folder were left out: 4",
    ):
        assert words in said(dataset)


@pytest.mark.parametrize(
    "layout",
    [
        "Training Set/{} valid/{} test_set/{}",
        "data/seg_train/seg_train/{} data/seg_val/{} data/seg_test/seg_test/{}",
        "TrainImages/all/{} Validation/all/{} testing/{}",
        "{}/train {}/dev {}/test",
        "训练集/{} 验证集/{} 测试集/{}",
    ],
)
def test_a_sets_own_parts_are_used_however_they_are_spelt(tmp_path, layout):
    folders = layout.rsplit(" ", 2)
    fill(tmp_path, [folder.format(label) for folder in folders for label in ("cat", "dog")])
    dataset = dataset_of(tmp_path)
    assert dataset.encoder.targets.labels == ("cat", "dog")
    for folder, part in zip(folders, dataset.parts, strict=True):
        found = {dataset.raw.features.files[row].parent.as_posix() for row in part}
        assert found == {folder.format("cat"), folder.format("dog")} and len(part) == 8


def test_a_class_may_be_called_train_and_doubtful_folders_are_pointed_out(tmp_path):
    fill(tmp_path / "one", ["train/steam", "train/diesel", "car/small", "ship"])
    assert dataset_of(tmp_path / "one").encoder.targets.labels == ("car", "ship", "train")
    fill(tmp_path / "two", ["may/cat", "may/dog", "june/cat", "june/dog"])
    assert "hold folders of their own (cat, dog)" in said(dataset_of(tmp_path / "two"))
    fill(tmp_path / "three", ["train/cat", "train/dog", "test/Cat"])
    assert "cannot get right: 'Cat'" in said(dataset_of(tmp_path / "three"))


def test_copies_across_a_sets_own_parts_and_blank_sets_are_pointed_out(tmp_path):
    for part in ("train", "test"):
        fill(tmp_path / "one" / part, "ab")
    assert "have a copy among the training rows" in said(dataset_of(tmp_path / "one"))
    fill(tmp_path / "two", "ab", save=lambda path, v: as_bytes(0 * v).save(path))
    assert "came out the same" in said(dataset_of(tmp_path / "two"))


@pytest.mark.parametrize(
    "names",
    ["x_train x_val x_test y_train y_val y_test", "X X_valid Xtest y Y_valid ytest",
     "train_images val_images test_images train_labels val_labels test_labels"],
)  # fmt: skip
def test_an_archives_own_parts_are_used(tmp_path, names):
    x, y = np.random.default_rng(0).normal(size=(30, 3)), np.arange(30) % 2
    parts = [*np.split(x, [20, 27]), *np.split(y, [20, 27])]
    np.savez(tmp_path / "set.npz", **dict(zip(names.split(), parts, strict=True)))
    model = engine.train(engine.new_project(tmp_path / "set.npz", [2], epochs=0))
    parts = load_dataset(model.project.data).parts
    assert [part.tolist() for part in parts] == [[*range(20)], [*range(20, 27)], [27, 28, 29]]
