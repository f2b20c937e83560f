#version 150
// One direction of a wide blur. The first pass keeps only highlights, arrows and trails.
#include "opacity.glsl"
uniform sampler2D picture;
uniform vec2 stride;

in vec2 place;
out vec4 fragment;

void main() {
    vec3 sum = vec3(0.0);
    for (int tap = -8; tap <= 8; ++tap) {
        vec4 color = textureLod(picture, place + float(tap) * stride, 0.0);
#ifdef HIGHLIGHTS
        float highlight = smoothstep(0.92, 0.99, dot(color.rgb, vec3(0.36, 0.36, 0.28)));
        color *= max(highlight, 0.7 * smoothstep(SOLID + 0.006, 1.0, color.a));
#endif
        sum += color.rgb * exp(-0.05 * float(tap * tap));
    }
    fragment = vec4(sum / 7.87, 1.0);
}
