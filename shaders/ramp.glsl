// A slope is a wooden wedge on the floor. It is centred on what the camera looks at, and its grain slides by.
#define SLOPE view[8].x  // its tangent. Downhill is +X
#define RAMP max(vec2(1.3 + 2.0 * SCALE, 1.5 + 0.12 * SCALE), view[8].zy)  // half its length, and half its width
#define LEVEL_FLOOR (view[0].w - SLOPE * RAMP.x)

float rampHeight(float x) {
    return view[0].w - SLOPE * x;
}

// How much of a pixel lies within an edge.
float within(float inside) {
    return clamp(inside / clamp(fwidth(inside), 1e-6, 1.0) + 0.5, 0.0, 1.0);
}

vec3 plank(vec2 at) {
    float grain = noiseAt(vec3(0.012 * at.x, 0.5 * at.y, 0.0)).r / (1.0 + 8.0 * length(fwidth(at)));
    return vec3(0.56, 0.43, 0.29) * (0.86 + 0.26 * grain);
}

// Where a ray meets the plane normal·x = height, with w = 1 if it does so from outside and ahead.
vec4 meeting(vec3 ray, vec3 normal, float height) {
    float above = dot(EYE, normal) - height;
    float closing = -dot(ray, normal);
    return vec4(EYE + ray * above / max(closing, 1e-4), step(0.0, above) * step(1e-4, closing));
}

vec3 withTheRamp(vec3 color, vec3 ray) {
    vec4 side = meeting(ray, vec3(0.0, sign(EYE.y), 0.0), RAMP.y);
    float onSide = min(min(rampHeight(side.x) - side.z + 0.02, side.z - LEVEL_FLOOR), RAMP.x + side.x);
    color = mix(color, 0.62 * plank(side.xz + OFFSET.x * vec2(1.0, -SLOPE)), side.w * within(onSide));

    vec4 back = meeting(ray, vec3(-1.0, 0.0, 0.0), RAMP.x);
    float onBack = min(min(rampHeight(-RAMP.x) - back.z + 0.02, back.z - LEVEL_FLOOR), RAMP.y - abs(back.y));
    color = mix(color, 0.5 * plank(back.yz), back.w * within(onBack));

    vec4 top = meeting(ray, vec3(SLOPE, 0.0, 1.0), view[0].w);
    vec2 inside = RAMP - abs(top.xy);
    vec2 at = top.xy + OFFSET;
    float rule = 1.0 - within(abs(fract(0.5 * at.x) - 0.5) - 0.01);  // every body's width, to measure by
    return mix(color, plank(at) * (1.0 - 0.25 * rule), top.w * within(min(inside.x, inside.y)));
}
