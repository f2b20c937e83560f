// What passes between the page and Python. gyroscene/page/session.py is the other end.

type Pair = [number, number];
/** Where some numbers lie in a frame's buffer: their start and their count. */
type Span = Pair;
/** Left, top, right and bottom, in CSS pixels from the stage's corner. */
type Rect = [number, number, number, number];
type Value = number | string | boolean;
type Input = [action: string, ...values: unknown[]];

interface Payload {
  pyodide: string;
  package: string;
  noise: string;
  programs: Record<string, { vertexShader: string; fragmentShader: string }>;
}

interface Ask {
  seconds: number;
  size: Pair;
  theme: string;
  /** Whether the slide's words speak of left or right, so that its lanes must not be stacked. */
  sideBySide: boolean;
  inputs: Input[];
}

interface Shape {
  attributes: Record<string, [Span, number]>;
  faces: Span;
}

interface Sampler {
  url: string;
  srgb: boolean;
  wrap: [string, string];
}

interface Pose {
  position: number[];
  q: number[];
}

interface Draw extends Pose {
  program: string;
  /** The number of one that was sent to be kept, or one for this frame alone. */
  shape: number | Shape;
  scale: number[];
  uniforms: Record<string, number[]>;
  samplers?: Record<string, number>;
  members?: [Span, number];
  blended: boolean;
  solid: boolean;
  twoSided: boolean;
}

interface Lane {
  rect: Rect;
  eye: Pose & { frustum: [number, number, number, number, number, number] };
  world: number[];
  passes: Record<"shadowMap" | "penumbra" | "picture", Draw[]>;
  title: string;
  tagline: string;
  flips: string;
  notes: string[];
  labels: { text: string; role: string; x: number; y: number; size: number }[];
}

interface Chart {
  title: string;
  legend: [text: string, role: string][];
  across: [share: number, label: string][];
  up: [share: number, label: string][];
  lines: { role: string; weight: number; points: Span }[];
}

interface Control {
  kind: "heading" | "words" | "slider" | "button" | "checkbox" | "choice";
  id: string;
  label: string;
  tip?: string;
  role?: string;
  value?: Value;
  span?: Pair;
  log?: boolean;
  options?: Record<string, string>;
}

interface Refusal {
  control: string;
  text: string;
}

interface Frame {
  slide: number;
  time: number;
  history: Pair;
  playing: boolean;
  resting: boolean;
  speed: number;
  lanes: Lane[];
  shapes: Record<number, Shape>;
  samplers: Record<number, Sampler>;
  forgotten: number[];
  notice: string;
  refusal: Refusal | null;
  /** The values that differ from the slide's, as text for the address. */
  changes: string;
  /** These two are left out while they have not changed. */
  charts?: Chart[];
  controls?: Control[];
}

type Reply =
  | { progress: string }
  | { ready: true }
  | { failure: string }
  | { frame: Frame; numbers: Float32Array; milliseconds: number };
