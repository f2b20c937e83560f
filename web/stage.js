// Draws the lists that Python hands it, with the window's own shaders.

import * as three from "three";

const NOISE_SIDE = 32;
const MEMBERS_IN_A_ROW = 128; // as in body.vert
/** @type {Record<string, three.Wrapping>} */
const WRAPS = { repeat: three.RepeatWrapping, clamp: three.ClampToEdgeWrapping, mirror: three.MirroredRepeatWrapping };

/** @param {Float32Array} numbers @param {Span} span */
function cut(numbers, [start, count]) {
  return numbers.slice(start, start + count);
}

/** @param {Shape} shape @param {Float32Array} numbers */
function geometryOf({ attributes, faces }, numbers) {
  const geometry = new three.InstancedBufferGeometry();
  for (const [name, [span, size]] of Object.entries(attributes)) {
    geometry.setAttribute(name, new three.BufferAttribute(cut(numbers, span), size));
  }
  return geometry.setIndex(new three.BufferAttribute(Uint32Array.from(cut(numbers, faces)), 1));
}

/** @param {Sampler} sampler */
function textureOf({ url, srgb, wrap }) {
  const texture = new three.TextureLoader().load(url);
  [texture.wrapS, texture.wrapT] = wrap.map((way) => WRAPS[way]);
  return Object.assign(texture, { flipY: false, colorSpace: srgb ? three.SRGBColorSpace : three.NoColorSpace });
}

/** @param {string} texels */
function noiseOf(texels) {
  const bytes = Uint8Array.from(atob(texels), (letter) => letter.charCodeAt(0));
  const texture = new three.Data3DTexture(bytes, NOISE_SIDE, NOISE_SIDE, NOISE_SIDE);
  texture.minFilter = texture.magFilter = three.LinearFilter;
  texture.wrapS = texture.wrapT = texture.wrapR = three.RepeatWrapping;
  texture.needsUpdate = true;
  return texture;
}

/** @param {three.Object3D} object @param {Pose} pose */
function place(object, { position, q: [w, x, y, z] }) {
  object.position.fromArray(position);
  object.quaternion.set(x, y, z, w);
}

/** @param {HTMLCanvasElement} canvas */
function rendererFor(canvas) {
  const renderer = new three.WebGLRenderer({ canvas, antialias: true });
  renderer.autoClear = false;
  renderer.setClearColor(0, 0);
  return renderer;
}

export class Stage {
  #camera = new three.Camera();
  /** @type {Map<number, three.InstancedBufferGeometry>} */
  #geometries = new Map();
  /** @type {Map<number, three.Texture>} */
  #textures = new Map();
  /** @type {Map<string, three.RawShaderMaterial>} */
  #materials = new Map();
  #targets = {
    shadowMap: new three.WebGLRenderTarget(512, 512, {
      type: three.HalfFloatType,
      generateMipmaps: true,
      minFilter: three.LinearMipmapLinearFilter,
    }),
    penumbra: new three.WebGLRenderTarget(96, 96),
  };

  /** @param {HTMLCanvasElement} canvas @param {Payload} payload */
  constructor(canvas, payload) {
    this.programs = payload.programs;
    this.noise = noiseOf(payload.noise);
    this.renderer = rendererFor(canvas);
  }

  /** The shapes and pictures are kept, and the new renderer uploads them again. @param {HTMLCanvasElement} canvas */
  moveTo(canvas) {
    this.renderer.dispose();
    this.renderer = rendererFor(canvas);
  }

  /** Shapes and pictures are sent once. @param {Frame} frame @param {Float32Array} numbers */
  keep({ shapes, samplers, forgotten }, numbers) {
    for (const [key, shape] of Object.entries(shapes)) this.#geometries.set(Number(key), geometryOf(shape, numbers));
    for (const [key, sampler] of Object.entries(samplers)) this.#textures.set(Number(key), textureOf(sampler));
    for (const key of forgotten) {
      for (const kept of [this.#geometries, this.#textures]) {
        kept.get(key)?.dispose();
        kept.delete(key);
      }
    }
  }

  /** @param {Lane[]} lanes @param {Float32Array} numbers */
  draw(lanes, numbers) {
    const { renderer } = this;
    const { clientWidth, clientHeight } = renderer.domElement;
    const ratio = Math.min(devicePixelRatio, 2);
    const size = renderer.getSize(new three.Vector2());
    if (size.x !== clientWidth || size.y !== clientHeight || ratio !== renderer.getPixelRatio()) {
      renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    }
    renderer.setRenderTarget(null);
    renderer.clearDepth();
    for (const lane of lanes) {
      const [left, top, right, bottom] = lane.rect;
      place(this.#camera, lane.eye);
      this.#camera.projectionMatrix.makePerspective(...lane.eye.frustum);
      for (const [name, target] of Object.entries(this.#targets)) {
        renderer.setRenderTarget(target);
        renderer.clear();
        this.#drawAll(lane.passes[/** @type {"shadowMap" | "penumbra"} */ (name)], lane.world, numbers);
      }
      renderer.setRenderTarget(null);
      renderer.setViewport(left, clientHeight - bottom, right - left, bottom - top);
      this.#drawAll(lane.passes.picture, lane.world, numbers);
    }
  }

  /** One at a time, so that all that share a program can share its material.
   * @param {Draw[]} draws @param {number[]} world @param {Float32Array} numbers */
  #drawAll(draws, world, numbers) {
    for (const draw of draws) {
      const { shape, members } = draw;
      const geometry = typeof shape === "number" ? this.#geometries.get(shape) : geometryOf(shape, numbers);
      if (!geometry) continue;
      geometry.instanceCount = members ? members[1] : 1;
      geometry.boundingSphere ??= new three.Sphere();
      const crowd = members && membersTexture(cut(numbers, members[0]));
      const material = this.#materialFor(draw);
      const samplers = Object.entries(draw.samplers ?? {}).map(([name, key]) => [name, this.#textures.get(key)]);
      for (const [name, value] of [...Object.entries({ ...draw.uniforms, world, members: crowd }), ...samplers]) {
        (material.uniforms[String(name)] ??= { value }).value = value;
      }
      material.uniformsNeedUpdate = true;
      const mesh = Object.assign(new three.Mesh(geometry, material), { frustumCulled: false });
      place(mesh, draw);
      mesh.scale.fromArray(draw.scale);
      this.renderer.render(mesh, this.#camera);
      crowd?.dispose();
      if (typeof shape !== "number") geometry.dispose();
    }
  }

  /** @param {Draw} draw */
  #materialFor({ program, blended, solid, twoSided }) {
    const key = [program, blended, solid, twoSided].join();
    const material =
      this.#materials.get(key) ??
      new three.RawShaderMaterial({
        ...this.programs[program],
        glslVersion: three.GLSL3,
        uniforms: {
          noise: { value: this.noise },
          shadowMap: { value: this.#targets.shadowMap.texture },
          penumbra: { value: this.#targets.penumbra.texture },
        },
        blending: blended ? three.CustomBlending : three.NoBlending,
        blendSrcAlpha: three.OneFactor,
        depthWrite: solid,
        side: twoSided ? three.DoubleSide : three.FrontSide,
      });
    this.#materials.set(key, material);
    return material;
  }
}

/** @param {Float32Array} rows */
function membersTexture(rows) {
  const width = 3 * MEMBERS_IN_A_ROW;
  const texture = new three.DataTexture(rows, width, rows.length / 4 / width, three.RGBAFormat, three.FloatType);
  texture.needsUpdate = true;
  return texture;
}
