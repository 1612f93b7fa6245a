"""Prints the output of an exported network for a FEN with Black to move: forward_pass.py FILE.npy FEN."""

import sys

import numpy as np

net = np.load(sys.argv[1])
_, white, black = sys.argv[2].split(":")
pieces = np.zeros((4, 32))  # The mover's men and kings, then the other side's.
for row, side in ((0, black), (2, white)):
    for piece in side[1:].split(","):
        pieces[row + piece.startswith("K"), int(piece.lstrip("K")) - 1] = 1
men, kings = pieces[0] - pieces[2], pieces[1] - pieces[3]

if "third_weights" in net.dtype.names:
    x = board = men + net["king_value"] * kings
    for layer in ("first", "second", "third"):
        x = np.tanh(net[layer + "_weights"] @ x + net[layer + "_biases"])
    lead = (net["output_weights"] @ x + net["output_biases"])[0] + board.sum()
else:
    phase = max(0, int(pieces.sum()) - 5) * len(net["man_value"]) // 20
    x = np.clip(np.tensordot(pieces.ravel(), net["first_weights"], 1) + net["first_biases"], 0, 1).prod(0)
    x = np.clip(net["second_weights"][phase] @ x + net["second_biases"][phase], 0, 1)
    lead = net["output_weights"][phase] @ x + net["output_bias"][phase]
    lead += net["man_value"][phase] * men.sum() + net["king_value"][phase] * kings.sum()
    if "tuple_keys" in net.dtype.names:
        inputs = np.append(pieces.ravel(), 1) > 0  # The last is the bias.
        lead += net["tuple_weights"][np.bitwise_xor.reduce(net["tuple_keys"][inputs])].sum() / 256
print(np.tanh(lead))
