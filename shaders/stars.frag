#version 150
// Deep space, with no planet near.
#include "backdrop.glsl"
#include "space.glsl"

vec3 seen(vec3 ray) {
    return space(ray, length(fwidth(ray)) * 0.6);
}
