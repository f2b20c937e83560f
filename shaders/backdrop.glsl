// What all the backdrops share. They are painted straight in sRGB, to sit exactly beside the panels.
#include "noise.glsl"
#include "shade.glsl"
// The eye and floor's height; the corner's ray and floor's fade; the lane's two sides; the sun; the planet;
// the lane's left, right, bottom and top on the stage; where the floor's pattern lies; the slope.
uniform vec4 view[9];
uniform vec4 paints[6];

in vec2 place;
out vec4 fragment;

#define EYE view[0].xyz
#define SUN view[4].xyz
#define OFFSET view[7].xy  // of the point that the camera looks at, across the floor
#define SCALE view[7].z    // of what is in view
#define ENDLESS view[7].w
#include "ramp.glsl"

// Where a ray meets the floor, and how far it shows: not at all from below, or if it is switched off.
vec3 onTheFloor(vec3 ray) {
    float above = EYE.z - LEVEL_FLOOR;
    return vec3(EYE.xy + ray.xy * above / max(-ray.z, 1e-3), view[1].w * step(0.0, above) * step(ray.z, -1e-3));
}

// A wall that is lightest behind the body, which sets off its outline from any side.
vec3 wall(vec3 ray) {
    float off = 1.0 - dot(ray, -normalize(EYE));
    return mix(paints[0].rgb, paints[1].rgb, 1.0 / (1.0 + 26.0 * off) / (1.0 + 9.0 * max(ray.z + 0.1, 0.0)));
}

vec3 seen(vec3 ray);

void main() {
    vec3 ray = normalize(view[1].xyz + place.x * view[2].xyz + place.y * view[3].xyz);
    vec3 color = seen(ray);
#ifdef SLOPING
    color = mix(color, withTheRamp(color, ray), view[1].w);
#endif
    color = mix(color, shade[0].rgb, shadeAt(mix(view[6].xz, view[6].yw, place)));
    // A dark gradient shows bands on a projector, unless it is dithered.
    fragment = vec4(color + (fract(dot(gl_FragCoord.xy, vec2(0.75488, 0.56984))) - 0.5) / 255.0, 1.0);
}
