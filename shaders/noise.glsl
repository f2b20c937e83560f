uniform sampler3D noise;

// From -1 to 1. It repeats after one unit, and has about eight bumps in that.
vec4 noiseAt(vec3 point) {
    return 2.0 * textureLod(noise, point, 0.0) - 1.0;
}
