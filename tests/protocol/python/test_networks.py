import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import SOURCE, run

import damier
from damier import Network

FILES = ["weights/paper.net", "weights/es.net", "weights/strong.net", "tests/data/run-v1-strong/best.net"]


@pytest.mark.parametrize("name", FILES)
def test_arrays_are_the_exported_ones_and_give_the_file_again(tmp_path: Path, name: str) -> None:
    arrays = Network(SOURCE / name).arrays()
    run("damier-train", "export", SOURCE / name, "--npy", tmp_path / "a.npy")
    exported = np.load(tmp_path / "a.npy")
    assert tuple(arrays) == exported.dtype.names
    assert all(np.array_equal(array, exported[field]) for field, array in arrays.items())
    np.savez(tmp_path / "a.npz", **arrays)  # type: ignore[arg-type]
    with np.load(tmp_path / "a.npz") as saved:
        for source in (arrays, exported, saved):
            Network.from_arrays(source).save(tmp_path / "a.net", overwrite=True)
            assert (tmp_path / "a.net").read_bytes() == (SOURCE / name).read_bytes()


def test_the_built_in_network_is_the_shipped_one() -> None:
    assert Network() == Network(SOURCE / "weights/strong.net") != Network(SOURCE / "weights/es.net")


def test_a_paper_network_is_the_vector_of_its_text() -> None:
    king_value, *weights = map(float, run("damier-train", "export", SOURCE / FILES[0]).split())
    network = Network.paper(weights, king_value)
    assert network == Network(SOURCE / FILES[0]) == pickle.loads(pickle.dumps(network))
    assert np.array_equal(network.paper_weights(), np.array(weights, np.float32))
    assert network.architecture == "paper 91-40-10-1"


def test_changed_weights_do_not_keep_the_origin() -> None:
    arrays = Network(SOURCE / FILES[0]).arrays()
    assert b"evolve" in arrays["origin"].tobytes()
    arrays["output_biases"] += 1
    changed = Network.from_arrays(arrays)
    assert changed.arrays()["origin"][0].tolist() == [b"command", b"damier.Network.from_arrays"]
    before = damier.evaluate([damier.Board()], Network(SOURCE / FILES[0]))
    assert damier.evaluate([damier.Board()], changed) == pytest.approx(before + 1)


def small_layers() -> dict[str, Any]:
    shapes: dict[str, tuple[int, ...]]
    shapes = {"first_weights": (128, 2, 3), "first_biases": (2, 3), "second_weights": (2, 32, 3)}
    shapes |= {"second_biases": (2, 32), "output_weights": (2, 32), "output_bias": (2,), "king_value": (2,)}
    return {name: np.zeros(shape) for name, shape in shapes.items()} | {"man_value": [1, 0.5]}


def test_layers_alone_make_a_strong_network() -> None:
    network = Network.from_arrays(small_layers())
    assert network.architecture == "strong sub-boards=8:3 second=32 phases=2"
    boards = [damier.Board("B:W21-32:B1-10"), damier.Board("W:W21-24:B1")]
    assert damier.evaluate(boards, network).tolist() == [-1, 3]
    with_tuples = Network.from_arrays(small_layers() | {"n_tuples": "4x8/4", "tuple_weights": np.full(32, 63.7)})
    assert with_tuples.architecture.endswith("n-tuples=4x8/4 index-bits=4")
    assert damier.evaluate(boards, with_tuples).tolist() == [-0.5, 3.5]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"first_biases": np.zeros((3, 2))}, r"'first_biases' has the shape \(3, 2\), not \(2, 3\)"),
        ({"first_weights": np.zeros((128, 2, 2000))}, "1 to 1024 nodes"),
        ({"second_weights": 0}, "1 to 8 phases"),
        ({"man_value": [1, np.nan]}, r"man_value\[1\] is nan, and must be from -16 to 16"),
        (
            {"second_weights": np.full((2, 32, 3), 2.5)},
            r"second_weights\[0, 0, 0\] is 2.5, and must be from -2 to 1.98",
        ),
        ({"man_value": [None, None]}, "'man_value' has the type"),
        ({"man_values": [1, 1]}, "has no array 'man_values'"),
        ({"sub_boards": "9:1"}, "size must be a whole number from 3 to 8"),
        ({"tuple_weights": np.zeros(32)}, "the array 'n_tuples' is missing"),
        ({"n_tuples": "4x8/4", "tuple_weights": np.zeros(33)}, r"has the shape \(33,\), not \(32,\)"),
        ({"n_tuples": "4x8/4", "tuple_weights": np.full(32, 128)}, "must be from -128 to 127"),
        ({"n_tuples": "4x8/4", "tuple_weights": np.zeros(32), "tuple_keys": np.ones((129, 2))}, "are not those of"),
        ({"chances": np.full((2, 3), 11)}, r"chances\[0, 0\] is 11"),
    ],
)
def test_bad_arrays_are_named(change: dict[str, Any], cause: str) -> None:
    with pytest.raises(damier.Error, match=cause):
        Network.from_arrays(small_layers() | change)


def test_other_bad_networks_are_named(tmp_path: Path) -> None:
    with pytest.raises(damier.Error, match=r"\(10,\), not \(5046,\)"):
        Network.paper(np.zeros(10))
    with pytest.raises(damier.Error, match="weight 1 is not a number"):
        Network.paper(np.full(5046, 1e300))
    with pytest.raises(damier.Error, match="this is a strong one"):
        Network().paper_weights()
    with pytest.raises(TypeError, match="expected a mapping"):
        Network.from_arrays(np.zeros(3))  # type: ignore[arg-type]
    (tmp_path / "a.net").write_text("not a network at all, but a text")
    with pytest.raises(damier.Error, match=r"a\.net: not a Damier network"):
        Network(tmp_path / "a.net")
    with pytest.raises(damier.Error, match="overwrite=True"):
        Network().save(tmp_path / "a.net")
