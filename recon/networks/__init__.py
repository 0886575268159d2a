"""FISHnet and POSEidon, their presets and their weights."""
