// The 3D view: the skinned bodies, their skeletons and paths, the cameras, and the water's surface or the floor.
async function createScene(container, data) {
  const T = Libraries, vector = (point) => new T.Vector3(...point);
  const renderer = new T.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  const scene = new T.Scene(), eye = new T.PerspectiveCamera(35, 1, 0.05, 200);
  const lamp = new T.DirectionalLight(0xffffff, 1.7), controls = new T.OrbitControls(eye, renderer.domElement);
  scene.background = new T.Color(data.water === null ? 0xeef1f4 : 0xdcecf5);
  lamp.position.set(0.4, 0.8, 1);
  eye.add(lamp, lamp.target);
  scene.add(eye, new T.HemisphereLight(0xffffff, 0x607888, 1.5));
  container.append(renderer.domElement);

  const lines = (Kind, points, color) =>
    new Kind(new T.BufferGeometry().setFromPoints(points.map(vector)), new T.LineBasicMaterial({ color }));
  const withGaps = (points) => points.map((point) => (point[0] === null ? null : point)), path = withGaps(data.path);
  const bodies = await Promise.all(data.bodies.map(async ({ glb, start, frames, colour, path: own }) => {
    const bytes = Uint8Array.from(atob(glb), (letter) => letter.charCodeAt(0));
    const model = await new T.GLTFLoader().parseAsync(bytes.buffer, "");
    const body = model.scene.getObjectByName("body"), skeleton = new T.SkeletonHelper(model.scene);
    skeleton.setColors(new T.Color(0x08324a), new T.Color(0x08324a));
    body.frustumCulled = skeleton.frustumCulled = false;
    if (colour) body.material.color.set(colour);
    const mixer = new T.AnimationMixer(model.scene), action = mixer.clipAction(model.animations[0]);
    action.setLoop(T.LoopOnce).clampWhenFinished = true;
    const steps = withGaps(own).flatMap((point, i, all) => (point && all[i + 1] ? [point, all[i + 1]] : []));
    scene.add(model.scene, skeleton, lines(T.LineSegments, steps, colour ?? 0x0b6fa4));
    return { body, skeleton, mixer, action, start, frames };
  }));
  const grid = new T.GridHelper(16, 32, 0x8fb0c4, 0xb4cad8);
  grid.position.y = data.water ?? data.floor;
  scene.add(grid);
  for (const { name, points } of data.cameras) {
    scene.add(lines(T.Line, [0, 1, 2, 0, 3, 4, 0, 1, 4, 3, 2].map((i) => points[i]), 0x16232e), label(name, points[0]));
  }

  function label(text, position) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 48 });
    Object.assign(canvas.getContext("2d"), { font: "32px sans-serif", textAlign: "center" }).fillText(text, 128, 34, 256);
    const sprite = new T.Sprite(new T.SpriteMaterial({ map: new T.CanvasTexture(canvas), sizeAttenuation: false }));
    sprite.scale.set(0.15, 0.028, 1);
    sprite.position.copy(vector(position)).y += 0.25;
    return sprite;
  }

  const draw = () => renderer.render(scene, eye), followed = vector(path.find(Boolean));
  let following = true, withSkeleton = true;
  function look(view) {
    const forward = vector(data.forward), up = vector([0, 1, 0]), right = forward.clone().cross(up);
    const reach = Math.max(...data.cameras.map(({ points }) => vector(points[0]).length()));
    const [ahead, above, aside] = {
      side: [0.5, 0.5, 3.7], top: [0, 4, 0.02], front: [4, 0.4, 0], cameras: [0, 1.7 * reach, 2 * reach],
    }[view].map((length) => length * (view === "cameras" ? 1 : data.reach));
    following = view !== "cameras";
    controls.target.copy(following ? followed : vector([0, 0, 0]));
    eye.position.copy(controls.target).addScaledVector(forward, ahead).addScaledVector(up, above).addScaledVector(right, aside);
    controls.update();
  }
  controls.addEventListener("change", draw);
  new ResizeObserver(() => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(container.clientWidth, container.clientHeight);
    eye.aspect = container.clientWidth / container.clientHeight;
    eye.zoom = Math.min(1, eye.aspect / 1.5);
    eye.updateProjectionMatrix();
    draw();
  }).observe(container);
  look("side");

  return {
    bodies,
    look,
    showSkeleton(shown) {
      withSkeleton = shown;
      for (const { body, skeleton } of bodies) skeleton.visible = shown && body.visible;
      draw();
    },
    show(index, fps) {
      for (const { body, skeleton, mixer, action, start, frames } of bodies) {
        body.visible = index >= start && index < start + frames;
        skeleton.visible = withSkeleton && body.visible;
        action.reset().play();
        mixer.setTime(Math.max(index - start, 0) / fps + 1e-5);
      }
      if (path[index]) {
        const shift = vector(path[index]).sub(followed);
        followed.add(shift);
        if (following) [eye.position, controls.target].forEach((point) => point.add(shift));
      }
      draw();
    },
  };
}
