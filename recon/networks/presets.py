"""The networks' sizes, and their weights on disk."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Literal, TypeVar, cast

import torch
from pydantic import TypeAdapter
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from recon.errors import InputError
from recon.networks.fishnet import FISHnet, FishnetDesign
from recon.networks.lifter import Lifter, LifterDesign
from recon.networks.poseidon import POSEidon, PoseidonDesign

Kind = Literal["fishnet", "poseidon", "lifter"]
Network = FISHnet | POSEidon | Lifter
Either = TypeVar("Either", FISHnet, POSEidon, Lifter)
Design = FishnetDesign | PoseidonDesign | LifterDesign

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "weights"

_MOBILENET = "mobilenetv4_conv_small.e2400_r224_in1k"
DESIGNS: dict[tuple[str, str], Design] = {
    ("fishnet", "full"): FishnetDesign("vgg16.tv_in1k", (64, 128, 256, 416), bottleneck=128, side=1024),
    ("fishnet", "compact"): FishnetDesign(_MOBILENET, (16, 32, 48, 64), bottleneck=32, side=None, thin=True),
    ("poseidon", "full"): PoseidonDesign("densenet201.tv_in1k", (512, 256)),
    ("poseidon", "compact"): PoseidonDesign(_MOBILENET, (160, 96), reads_mask=True, votes=True),
    ("lifter", "full"): LifterDesign(channels=1024, blocks=4, fps=50, dropout=0.25),
    ("lifter", "compact"): LifterDesign(channels=320, blocks=3, fps=25, dropout=0),
}
_KINDS: dict[type, Kind] = {FISHnet: "fishnet", POSEidon: "poseidon", Lifter: "lifter"}


def build(design: Design, *, pretrained: bool = False) -> Network:
    """With `pretrained`, the encoders have ImageNet's weights, which are downloaded once."""
    network: Network
    if isinstance(design, LifterDesign):
        return Lifter(design)
    if isinstance(design, FishnetDesign):
        network = FISHnet(design, pretrained=pretrained)
    else:
        network = POSEidon(design, pretrained=pretrained)
    return network.to(memory_format=torch.channels_last)


def preset_of(design: Design) -> str:
    compact = design.channels < 1024 if isinstance(design, LifterDesign) else design.encoder == _MOBILENET
    return "compact" if compact else "full"


def kind_of(network: Network) -> Kind:
    return _KINDS[type(network)]


def save_network(network: Network, path: Path) -> None:
    """Convolutions are stored in half precision."""
    tensors = {
        name: (tensor.half() if tensor.dim() > 2 else tensor).cpu().contiguous()
        for name, tensor in network.state_dict().items()
    }
    about = {"format_version": FORMAT_VERSION, "network": kind_of(network), "design": asdict(network.design)}
    path.write_bytes(save(tensors, {"swimrecon": json.dumps(about)}))


def weights_file(kind: Kind, folder: str | Path | None = None) -> Path:
    """In a folder that `recon train` wrote. The shipped network stands in for one that was not trained there."""
    if folder is not None and str(folder) != "shipped":
        if not any(Path(folder).glob("*.safetensors")):
            raise InputError(f"{folder} holds no weights. Give the -o folder of `recon train`.")
        if (path := Path(folder) / f"{kind}.safetensors").exists():
            return path
    return SHIPPED / f"{kind}.safetensors"


def load_weights(kind: Kind, folder: str | Path | None = None) -> Network:
    if kind_of(network := load_network(path := weights_file(kind, folder))) != kind:
        raise InputError(f"{path} holds a {kind_of(network)}. Rename it.")
    return network


def load_as(kind: type[Either], folder: str | Path | None = None) -> Either:
    """`load_weights`, for a caller that needs one of the classes."""
    return cast(Either, load_weights(_KINDS[kind], folder))


def load_network(path: Path) -> Network:
    try:
        with safe_open(path, "pt") as file:
            about = json.loads(file.metadata()["swimrecon"])
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if about["format_version"] <= FORMAT_VERSION:
            presets = [DESIGNS[about["network"], preset] for preset in ("full", "compact")]
            design: Design = TypeAdapter(type(presets[0])).validate_python(about["design"])
            # timm would fetch any other encoder, and a lifter of any other size might fill the memory.
            if getattr(design, "encoder", design) not in [getattr(each, "encoder", each) for each in presets]:
                raise ValueError("unknown design")
            network = build(design)
            network.load_state_dict(tensors)
            return network.eval()
    except (OSError, SafetensorError, ValueError, KeyError, TypeError, RuntimeError) as error:
        raise InputError(f"{path} is missing, or is not weights that `recon train` wrote. Check the path.") from error
    raise InputError(f"{path} was written by a newer swimrecon. Upgrade to read it.")
