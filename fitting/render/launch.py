"""Run a kernel on tensors, on whichever device holds them."""

import warnings

import torch
from torch import Tensor

from fitting.render import kernels


def launch(name: str, out: Tensor, *arguments: Tensor) -> Tensor:
    """Fill `out` by the kernel called `name`, and return it."""
    tensors = [out, *(argument.detach().contiguous() for argument in arguments)]
    if not out.numel():
        return out
    if not out.is_cuda:
        getattr(kernels, name)(*(tensor.numpy() for tensor in tensors))
        return out

    from numba import cuda

    from fitting.render import cuda_kernels

    stream = torch.cuda.current_stream(out.device).cuda_stream
    with cuda.gpus[out.device.index], warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*Grid size")  # Small launches are expected.
        arrays = [cuda.as_cuda_array(tensor, sync=False) for tensor in tensors]
        cuda_kernels.launch(name, *arrays, stream=cuda.external_stream(stream) if stream else 0)
    return out
