#version 150
// A body that was lit at its vertices. A pattern only lightens and darkens it.
#include "blur.glsl"
#include "opacity.glsl"
#ifdef PATTERNED
#include "light.glsl"
#include "patterns.glsl"

in vec3 place;
in vec4 color;
in vec3 material;
#endif

in vec3 shown;
out vec4 fragment;

void main() {
    fragment = vec4(shown, SOLID * motion[1].x);
#ifdef PATTERNED
    Matter matter = Matter(color.rgb + 1e-3, vec3(0.0), 0.0, 0.0, 1.0);
    vec3 tilt = carve(matter, material.z, place);
    fragment.rgb *= sqrt(matter.color.g / (color.g + 1e-3)) * (1.0 + dot(tilt, vec3(0.35)));
#endif
    keepThisCopysPixels();
}
