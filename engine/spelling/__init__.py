"""How words are written: the vectors of Cohen et al., and spelling correction on top of them."""
