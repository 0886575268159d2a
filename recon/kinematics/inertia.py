"""Volumes, masses and inertias of the segments, and the centre of mass, from the mesh."""

from dataclasses import dataclass

import numpy as np
import trimesh

from calibration.common import Array
from fitting.body.landmarks import skin_vertices
from fitting.body.model import BodyModel
from fitting.body.motion import Motion
from fitting.body.names import both
from fitting.body.skeleton import JOINT, SUBTREE
from recon.kinematics.metrics import SegmentTable
from recon.kinematics.segments import SEGMENTS, axes_of

SHOULDERS_EXCESS_DENSITY = 1040 - SEGMENTS["thorax"].density
"""In kg/m3. Yeadon gives Dempster's density of the shoulders to the thorax above the level of the shoulder joints."""

_THORAX = list(SEGMENTS).index("thorax")
_SAMPLED_POSES = 12
_LITRES_PER_M3 = 1000


@dataclass(frozen=True, kw_only=True)
class Solids:
    """The mesh cut into closed segments, where the skinning weight passes one half at each joint.

    Each cut is closed by a fan of triangles about an added vertex, so the segments add up to the body exactly.
    """

    hubs: Array  # (cut, vertex): the added vertices, as means of the mesh's
    triangles: Array  # (triangle, 3): the faces, then the fans
    signs: Array  # (segment, triangle): +1 or -1 as a triangle bounds a segment, or 0
    shoulders: Array  # (triangle,): the same, for the part of the thorax above the level of the shoulder joints

    @classmethod
    def of(cls, body: BodyModel) -> Solids:
        """Cut `body` into the `SEGMENTS`, with one cut at the root joint of each."""
        roots = [JOINT[segment.joint] for segment in SEGMENTS.values()]
        weight_beyond_cut = body.weights @ SUBTREE[roots].T  # (vertex, cut)
        faces_beyond_cut = weight_beyond_cut[body.faces].mean(axis=1).T > 0.5  # (cut, face)
        hubs = np.zeros((len(roots), len(body.template)))
        fans = []
        for cut, beyond in enumerate(faces_beyond_cut):
            rim = _boundary_edges(body.faces[beyond])
            hubs[cut, rim[:, 0]] = 1 / max(len(set(rim[:, 0])), 1)
            hub_vertex = len(body.template) + cut
            fans.append(np.column_stack([rim[:, ::-1], np.full(len(rim), hub_vertex)]))
        fan_of_cut = np.repeat(np.eye(len(roots)), [len(fan) for fan in fans], axis=1)  # (cut, fan triangle)
        # Everything beyond a joint is the sum of the segments that it carries.
        signs = np.linalg.solve(SUBTREE[np.ix_(roots, roots)], np.hstack([faces_beyond_cut, fan_of_cut])).round()
        triangles = np.vstack([body.faces, *fans])
        return cls._with_shoulders(body, hubs, triangles, signs)

    @classmethod
    def _with_shoulders(cls, body: BodyModel, hubs: Array, triangles: Array, signs: Array) -> Solids:
        """Cut the thorax once more, at the level of the shoulder joints at rest, and close its upper part."""
        heights = np.concatenate([body.template[:, 1], hubs @ body.template[:, 1]])
        level = body.joints[[JOINT[name] for name in both("shoulder")], 1].mean()
        shoulders = signs[_THORAX] * (heights[triangles].mean(axis=1) > level)
        rim = _boundary_edges(np.vstack([triangles[shoulders > 0], triangles[shoulders < 0, ::-1]]))
        on_mesh = np.unique(rim[rim < len(body.template)])
        hub = np.zeros(len(body.template))
        hub[on_mesh] = 1 / max(len(on_mesh), 1)
        fan = np.column_stack([rim[:, ::-1], np.full(len(rim), len(heights))])
        return cls(
            hubs=np.vstack([hubs, hub]),
            triangles=np.vstack([triangles, fan]),
            signs=np.pad(signs, ((0, 0), (0, len(fan)))),
            shoulders=np.concatenate([shoulders, np.ones(len(fan))]),
        )

    def corners(self, vertices: Array) -> Array:
        """The corners (..., triangle, corner, 3) of all the triangles, for the mesh's `vertices` (..., vertex, 3)."""
        return np.concatenate([vertices, self.hubs @ vertices], axis=-2).take(self.triangles, axis=-2)

    def centres(self, meshes: Array, densities: Array, shoulders_excess: Array | float = 0.0) -> Array:
        """The centres of mass (frame, set, 3) of `meshes` (frame, vertex, 3), for `densities` (set, segment).

        `shoulders_excess` (set,) is how much denser the shoulders are than the rest of the thorax.
        """
        # Each triangle spans a tetrahedron with the mesh's middle. A common factor of 6 in the masses cancels.
        middle = meshes.mean(axis=1, keepdims=True)
        a, b, c = np.moveaxis(self.corners(meshes - middle), 2, 0)
        volumes = (a * np.cross(b, c)).sum(axis=-1)
        masses = volumes[:, None] * (densities @ self.signs + np.outer(shoulders_excess, self.shoulders))
        return middle + masses @ (a + b + c) / 4 / masses.sum(axis=-1, keepdims=True)


def _boundary_edges(faces: Array) -> Array:
    """The directed edges (edge, 2) of `faces` that none of them has in the opposite direction."""
    edges = trimesh.geometry.faces_to_edges(faces)
    keys = edges @ [1 << 32, 1]
    opposite_keys = edges @ [1, 1 << 32]
    return edges[~np.isin(keys, opposite_keys)]


@dataclass(frozen=True, kw_only=True)
class RestSize:
    """The size of the body at rest, and how it changes as the vertices move."""

    volume_m3: float
    area_m2: float
    volume_by_vertex: Array  # (vertex, 3)
    centre_by_vertex: Array  # (3, vertex, 3): of the centre of volume

    @classmethod
    def of(cls, body: BodyModel) -> RestSize:
        """That of the template of `body`."""
        mesh = trimesh.Trimesh(body.template, body.faces, process=False)
        area_vectors = mesh.faces_sparse @ mesh.triangles_cross / 6
        return cls(
            volume_m3=mesh.volume,
            area_m2=mesh.area,
            volume_by_vertex=area_vectors,
            centre_by_vertex=(body.template - mesh.center_mass).T[..., None] * area_vectors / mesh.volume,
        )


def segment_table(motion: Motion, frames: Array, solids: Solids, mass_kg: float | None = None) -> SegmentTable:
    """Each segment's size, mass and inertia, in its own ISB axes.

    Args:
        motion: The body and its movement.
        frames: Indices into `motion`. The figures are means over a sample of them, since the skin was fitted in
            those poses and not in the T-pose.
        solids: The body, cut into its segments.
        mass_kg: The measured mass of the whole body, which scales all the densities alike.
    """
    frames = np.random.default_rng(0).permutation(frames)[:_SAMPLED_POSES]
    corners = solids.corners(motion.vertices(frames))
    means = []
    for index, segment in enumerate(SEGMENTS.values()):
        root = motion.skeleton.positions[frames, JOINT[segment.joint], None, None]
        axes = axes_of(motion.skeleton, segment.joint)[frames, None]
        layers = [(segment.density, solids.signs[index])]
        if index == _THORAX:
            layers.append((SHOULDERS_EXCESS_DENSITY, solids.shoulders))
        surfaces = [(density, (_outward_facing(corners, signs) - root) @ axes) for density, signs in layers]
        poses = [[(density, surface[pose]) for density, surface in surfaces] for pose in range(len(frames))]
        means.append(np.mean([_mass_properties(pose) for pose in poses], axis=0))
    volume, mass, centre_x, centre_y, centre_z, moment_x, moment_y, moment_z = np.array(means).T
    scale = mass_kg / mass.sum() if mass_kg else 1.0
    return SegmentTable(
        segment=list(SEGMENTS),
        length_m=_segment_lengths(motion.body),
        volume_l=(_LITRES_PER_M3 * volume).tolist(),
        density_kg_m3=(scale * mass / volume).tolist(),
        mass_kg=(scale * mass).tolist(),
        centre_x_m=centre_x.tolist(),
        centre_y_m=centre_y.tolist(),
        centre_z_m=centre_z.tolist(),
        inertia_x_kg_m2=(scale * moment_x).tolist(),
        inertia_y_kg_m2=(scale * moment_y).tolist(),
        inertia_z_kg_m2=(scale * moment_z).tolist(),
    )


def _outward_facing(corners: Array, signs: Array) -> Array:
    """The closed surface (frame, triangle, corner, 3) of the solid that has these `signs` (triangle,)."""
    return np.hstack([corners[:, signs > 0], corners[:, signs < 0, ::-1]])


def _mass_properties(layers: list[tuple[float, Array]]) -> list[float]:
    """A segment's volume, its mass, its centre's x, y and z, and its three moments of inertia about that centre.

    Each of `layers` is a density and a closed surface (triangle, corner, 3). The first is the whole segment, and any
    other adds its density to a part of it.
    """
    solids = [trimesh.triangles.mass_properties(triangles, density=density) for density, triangles in layers]
    masses = np.array([solid.mass for solid in solids])
    centres = np.array([solid.center_mass for solid in solids])
    centre = masses @ centres / masses.sum()
    squared_offsets = (centres - centre) ** 2
    squared_axis_distances = squared_offsets.sum(axis=1, keepdims=True) - squared_offsets
    moments = sum(np.asarray(solid.inertia).diagonal() for solid in solids) + masses @ squared_axis_distances
    return [solids[0].volume, masses.sum(), *centre, *moments]


def _segment_lengths(body: BodyModel) -> list[float]:
    joints = body.joints
    points = {name: body.template[vertex] for name, vertex in skin_vertices(body).items()}
    points |= {name: joints[index] for name, index in JOINT.items()}
    return [float(np.linalg.norm(points[segment.end] - points[segment.joint])) for segment in SEGMENTS.values()]
