// The parts of three.js and uPlot that the report uses. `npm install && npm run build` rebuilds the bundle.
export {
  AnimationMixer, BufferGeometry, CanvasTexture, Color, DirectionalLight, DoubleSide, GridHelper, HemisphereLight,
  Line, LineBasicMaterial, LineSegments, LoopOnce, Mesh, MeshBasicMaterial, PerspectiveCamera, PlaneGeometry, Scene,
  SkeletonHelper, Sprite, SpriteMaterial, Vector3, WebGLRenderer,
} from "three";
export { OrbitControls } from "three/addons/controls/OrbitControls.js";
export { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
export { default as uPlot } from "uplot";
import "uplot/dist/uPlot.min.css";
