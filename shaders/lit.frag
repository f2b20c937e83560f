#version 150
#include "blur.glsl"
#include "light.glsl"
#include "opacity.glsl"
#ifdef BEST
#include "self_shadow.glsl"
#endif
#ifdef PATTERNED
#include "patterns.glsl"
uniform mat4 p3d_ModelMatrix;
#endif
#ifdef TEXTURED
#include "textures.glsl"
#endif

in vec3 point;
in vec3 normal;
in vec3 place;
in vec4 color;
in vec3 material;
in vec2 texel;
out vec4 fragment;

#ifdef MARK_ENDS
uniform vec4 ends[5];  // the colours of the axes; the lowest and highest corner

// A bare mesh gets the box's code: the + end of each axis is plain, and the - end is striped.
vec3 marked(vec3 base) {
    vec3 across = (2.0 * place - ends[3].xyz - ends[4].xyz) / max(ends[4].xyz - ends[3].xyz, vec3(1e-3));
    vec3 reach = abs(across);
    int axis = reach.y > 0.8 ? 1 : (reach.x > reach.z ? 0 : 2);
    float stripe = smoothstep(-0.15, 0.15, sin(9.0 * (across.x + across.y + across.z)));
    vec3 paint = mix(ends[axis].rgb, vec3(0.02, 0.033, 0.07), across[axis] < 0.0 ? stripe : 0.0);
    return mix(base, paint, axis == 2 ? 0.0 : smoothstep(0.8, 0.81, reach[axis]));
}
#endif

void main() {
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    Matter matter = Matter(color.rgb, n, material.x, material.y, 1.0);
    vec4 own = vec4(0.0, 0.0, 0.0, 1.0);
#ifdef MARK_ENDS
    matter.color = marked(matter.color);
#endif
#ifdef PATTERNED
    vec3 tilt = mat3(p3d_ModelMatrix) * carve(matter, material.z, place) / length(p3d_ModelMatrix[0].xyz);
    matter.normal = normalize(n + tilt - n * dot(n, tilt));
#endif
#ifdef TEXTURED
    bool cutOut;
    own = paint(matter, point, texel, color.a, cutOut);
#endif
    // Where the normal turns much within a pixel, a sharp highlight would crawl.
    vec3 bend = fwidth(n);
    matter.roughness = min(sqrt(matter.roughness * matter.roughness + min(0.6 * dot(bend, bend), 0.12)), 1.0);
    // A derivative is undefined once a neighbouring pixel is discarded, so none may be taken below this line.
#ifdef TEXTURED
    if (cutOut) {
        discard;
    }
#endif
    keepThisCopysPixels();
#ifdef BEST
    float seen = keySeen(point, n);
#else
    float seen = 1.0;
#endif
    fragment = vec4(toned(lit(matter, point, seen) + own.rgb), SOLID * own.a * motion[1].x);
}
