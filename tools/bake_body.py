"""Bake the default body, in SMPL's format, from Anny (Apache-2.0, on MakeHuman's CC0 assets).

pip install ".[bake]" && python tools/bake_body.py fitting/body/default_body.npz
"""

import re
import sys
from pathlib import Path

import anny
import numpy as np
import pymeshlab
import scipy.sparse
import torch
import trimesh
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

from fitting.body.skeleton import JOINT, JOINTS, MIRROR, PARENTS, SUBTREE, descendants

BODIES, DIRECTIONS, CHILD_SHARE = 1200, 40, 0.2
EDGE_M, TOLERANCE_M = 0.023, 0.0025
HIP_WIDTH = 0.84  # An adult's hip centres are about 18 cm apart, and Anny's thigh bones 21 cm.
SMPL_FROM_ANNY = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])

# SMPL joint: the Anny bone at whose head it lies, and the Anny bones whose skin it carries.
BONES = {
    "pelvis": ("spine05", "root|pelvis.*|spine05"),
    "spine1": ("spine04", "spine0[34]"),
    "spine2": ("spine02", "spine02"),
    "spine3": ("spine01", "spine01"),
    "neck": ("neck01", "neck0."),
    "head": ("head", "head|eye.*"),
    "hip": ("upperleg01", "upperleg0."),
    "knee": ("lowerleg01", "lowerleg0."),
    "ankle": ("foot", "foot"),
    "foot": ("toe3-1", "toe.-."),
    "collar": ("clavicle", "clavicle|shoulder01"),
    "shoulder": ("upperarm01", "upperarm0."),
    "elbow": ("lowerarm01", "lowerarm0."),
    "wrist": ("wrist", "wrist|metacarpal.|finger1-."),
    "hand": ("finger3-1", "finger[2-5]-."),
}


def sample_bodies(model: anny.Anny, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Rest vertices and bone heads of symmetric adults and children, in SMPL's axes."""
    child = rng.random(BODIES) < CHILD_SHARE
    phenotypes = {
        "gender": rng.beta(0.4, 0.4, BODIES),
        "age": np.where(child, rng.uniform(0.05, 0.6, BODIES), rng.uniform(0.6, 0.9, BODIES)),
        "muscle": rng.beta(2.5, 1.8, BODIES),
        "weight": rng.beta(2, 2, BODIES),
        "height": rng.beta(4, 5, BODIES),
        "proportions": rng.random(BODIES),
    }
    draws: dict[str, np.ndarray] = {}
    changes = {}
    for label in model.local_change_labels:
        if not re.fullmatch("(head|neck|hip|torso|nose|mouth)-(trans|angle)-out", label):
            changes[label] = draws.setdefault(re.sub("^[lr]-", "", label), rng.normal(0, 0.3, BODIES).clip(-1, 1))
    outputs = []
    for batch in np.array_split(np.arange(BODIES), BODIES // 50):
        output = model(
            phenotype_kwargs={key: torch.tensor(value[batch]) for key, value in phenotypes.items()},
            local_changes_kwargs={key: torch.tensor(value[batch]) for key, value in changes.items()},
        )
        outputs.append((output["rest_vertices"].numpy(), output["rest_bone_heads"].numpy()))
    vertices, heads = (np.concatenate(part) @ SMPL_FROM_ANNY.T for part in zip(*outputs, strict=True))
    return vertices - heads[:, :1], heads - heads[:, :1]


def smooth_weights(weights: np.ndarray, mesh: trimesh.Trimesh, steps: int) -> np.ndarray:
    average = trimesh.smoothing.laplacian_calculation(mesh).tocsr()
    for _ in range(steps):
        weights = (weights + average @ weights) / 2
    return weights


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def rebind_to_t_pose(model: anny.Anny, vertices: np.ndarray, heads: np.ndarray, weights: np.ndarray) -> None:
    """Straighten every body's limbs in place, turning each vertex by its weight times the joint's angle."""
    bone = {name: index for index, name in enumerate(model.bone_labels)}
    subtree = descendants(tuple(model.bone_parents))

    def turn(name: str, rotation_vectors: np.ndarray) -> None:
        pivots = heads[:, bone[name]].copy()
        for points, share in ((vertices, weights @ subtree[bone[name]]), (heads, subtree[bone[name]])):
            moved = share > 1e-4
            for body, (pivot, vector) in enumerate(zip(pivots, rotation_vectors, strict=True)):
                rotation = Rotation.from_rotvec(share[moved, None] * vector)
                points[body, moved] = pivot + rotation.apply(points[body, moved] - pivot)

    def along(start: str, end: str) -> np.ndarray:
        return unit(heads[:, bone[end]] - heads[:, bone[start]])

    def aim(name: str, now: np.ndarray, wanted: np.ndarray) -> np.ndarray:
        axis = np.cross(now, wanted)
        vector = unit(axis) * np.arctan2(np.linalg.norm(axis, axis=-1), (now * wanted).sum(-1))[:, None]
        turn(name, vector)
        return vector

    for s, signs in (("L", np.ones(3)), ("R", MIRROR)):
        out, down, forward = signs * [1, 0, 0], np.array([0.0, -1, 0]), np.array([0.0, 0, 1])
        aim(f"upperarm01.{s}", along(f"upperarm01.{s}", f"lowerarm01.{s}"), out)
        aim(f"lowerarm01.{s}", along(f"lowerarm01.{s}", f"wrist.{s}"), out)
        aim(f"wrist.{s}", along(f"wrist.{s}", f"finger3-1.{s}"), out)
        aim(f"lowerarm02.{s}", unit(along(f"finger5-1.{s}", f"finger2-1.{s}") * [0, 1, 1]), forward)
        for finger in range(1, 6):
            for k in (1, 2):
                wanted = unit(out + (0.55 * forward + 0.55 * down) / k) if finger == 1 else out
                aim(f"finger{finger}-{k}.{s}", along(f"finger{finger}-{k}.{s}", f"finger{finger}-{k + 1}.{s}"), wanted)
        thigh = aim(f"upperleg01.{s}", along(f"upperleg01.{s}", f"lowerleg01.{s}"), down)
        shank = aim(f"lowerleg01.{s}", along(f"lowerleg01.{s}", f"foot.{s}"), down)
        turn(f"foot.{s}", -(thigh + shank))


def remesh(mesh: trimesh.Trimesh) -> tuple[scipy.sparse.csr_array, np.ndarray]:
    """A coarser mesh with even edges: its vertices as a linear map of the fine ones, and its faces."""
    meshes = pymeshlab.MeshSet()
    meshes.add_mesh(pymeshlab.Mesh(mesh.vertices, mesh.faces))
    meshes.meshing_isotropic_explicit_remeshing(
        iterations=20,
        targetlen=pymeshlab.PureValue(EDGE_M),
        featuredeg=180,
        maxsurfdist=pymeshlab.PureValue(TOLERANCE_M),
    )
    points, faces = meshes.current_mesh().vertex_matrix(), meshes.current_mesh().face_matrix()
    near = cKDTree(mesh.triangles_center).query(points, k=24)[1]
    closest = trimesh.triangles.closest_point(mesh.triangles[near.ravel()], points.repeat(24, axis=0))
    best = np.linalg.norm(closest.reshape(-1, 24, 3) - points[:, None], axis=2).argmin(axis=1)
    rows = np.arange(len(points))
    face = near[rows, best]
    shares = trimesh.triangles.points_to_barycentric(mesh.triangles[face], closest.reshape(-1, 24, 3)[rows, best])
    entries = (shares.ravel(), (rows.repeat(3), mesh.faces[face].ravel()))
    return scipy.sparse.csr_array(entries, shape=(len(points), len(mesh.vertices))), faces


def joint_regressor(vertices: np.ndarray, joints: np.ndarray) -> np.ndarray:
    regressor = np.zeros((len(JOINTS), vertices.shape[1]))
    for joint in range(len(JOINTS)):
        near = np.linalg.norm(vertices.mean(axis=0) - joints[:, joint].mean(axis=0), axis=1).argsort()[:200]
        offsets = (vertices[:, near] - joints[:, joint, None]).transpose(1, 0, 2).reshape(len(near), -1)
        shares = np.linalg.solve(offsets @ offsets.T / len(vertices) + 1e-6 * np.eye(len(near)), np.ones(len(near)))
        regressor[joint, near] = shares / shares.sum()
    return regressor


def volume_keeping_correctives(template: np.ndarray, joints: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Pose blend shapes that undo the collapse of linear blend skinning.

    Blending a rotation by angle t in with weight w shrinks the skin about its axis by about
    w (1 - w) (1 - cos t). The symmetric part of R - I is -(1 - cos t) in that plane, so the remedy is linear in R.
    """
    gain = 1.5  # exact at about 80 degrees
    share = (weights @ SUBTREE.T)[:, 1:]
    arms = -gain * (share * (1 - share))[..., None] * (template[:, None] - joints[1:])
    half = np.einsum("ia,vjb->vijab", np.eye(3), arms) / 2
    return (half + half.swapaxes(-1, -2)).reshape(len(template), 3, -1)


def bake(path: Path) -> None:
    model = anny.Anny(local_changes="default")
    vertices, heads = sample_bodies(model, np.random.default_rng(0))
    weights = np.zeros((vertices.shape[1], len(model.bone_labels)))
    rows = np.arange(len(weights))[:, None]
    np.add.at(weights, (rows, model.vertex_bone_indices.numpy()), model.vertex_bone_weights.numpy())

    whole = trimesh.Trimesh(vertices[0], model.faces.numpy(), process=False)
    skin = np.sort(max(trimesh.graph.connected_components(whole.edges), key=len))
    faces = np.searchsorted(skin, whole.faces[np.isin(whole.faces[:, 0], skin)])
    vertices = vertices[:, skin]
    weights = smooth_weights(weights[skin], trimesh.Trimesh(vertices[0], faces, process=False), steps=2)
    rebind_to_t_pose(model, vertices, heads, weights)
    coarse_from_fine, faces = remesh(trimesh.Trimesh(vertices.mean(axis=0), faces, process=False))
    vertices = np.stack([coarse_from_fine @ body for body in vertices])
    template = trimesh.Trimesh(vertices.mean(axis=0), faces, process=False)

    pivots, carried = [], []
    for name in JOINTS:
        side, _, part = name.rpartition("_")
        suffix = f".{side[0].upper()}" if side else ""
        pivots.append(model.bone_labels.index(BONES[part][0] + suffix))
        carried.append([bool(re.fullmatch(f"({BONES[part][1]}){suffix}", label)) for label in model.bone_labels])
    weights = smooth_weights(coarse_from_fine @ weights @ np.array(carried).T, template, steps=2)
    weights = (weights - np.sort(weights, axis=1)[:, -5:-4]).clip(min=0)  # Four bones a vertex, as in SMPL and glTF.
    weights[weights < 0.005] = 0
    weights /= weights.sum(axis=1, keepdims=True)

    # Weighted by area, so that the finely meshed face and fingers do not take the directions.
    area = np.bincount(faces.ravel(), template.area_faces.repeat(3))
    deviations = (vertices - template.vertices).reshape(BODIES, -1)
    scores = np.linalg.svd(deviations * np.sqrt(area).repeat(3), full_matrices=False)[0][:, :DIRECTIONS]
    directions = (deviations.T @ scores / np.sqrt(BODIES)).reshape(-1, 3, DIRECTIONS)
    joints = heads[:, pivots]
    joints[:, [JOINT["left_hip"], JOINT["right_hip"]], 0] *= HIP_WIDTH
    regressor = joint_regressor(vertices, joints)
    correctives = volume_keeping_correctives(template.vertices, regressor @ template.vertices, weights)
    arrays = {
        "v_template": template.vertices,
        "shapedirs": directions,
        "posedirs": correctives,
        "J_regressor": regressor,
        "weights": weights,
    }
    np.savez_compressed(
        path,
        f=faces.astype(np.int32),
        kintree_table=np.array([PARENTS, range(len(JOINTS))]),
        **{key: np.asarray(value, np.float32) for key, value in arrays.items()},
    )
    print(f"{len(template.vertices)} vertices, watertight: {template.is_watertight}, {1000 * template.volume:.1f} l")


if __name__ == "__main__":
    bake(Path(sys.argv[1]))
