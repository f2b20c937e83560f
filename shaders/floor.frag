#version 150
// A pool of light with a grid and the body's shadow. It covers most pixels, so it is kept short.
uniform sampler2D shadows;
uniform vec4 look[4];  // the stage colour and fade; the pool's; the lines'; this lane's part of the shadows

in vec2 place;
in vec3 clip;
out vec4 fragment;

const float RADIUS = 4.0;
const float SHADOW_SIDE = 3.2;

void main() {
    vec2 cell = place * 2.0;
    vec2 gap = abs(fract(cell + 0.5) - 0.5) / (fwidth(cell) + 0.004);
    float line = max(1.0 - 0.8 * min(gap.x, gap.y), 0.0);

    vec2 under = clamp(place / SHADOW_SIDE + 0.5, 0.02, 0.98);
    float shadow = textureLod(shadows, vec2(look[3].x + look[3].y * under.x, under.y), 0.0).r;

    float pool = max(1.0 - dot(place, place) / (RADIUS * RADIUS), 0.0);
    vec2 screen = clip.xy / clip.z;
    vec2 inside = clamp((1.0 - abs(screen)) * vec2(3.0, 6.0), 0.0, 1.0);
    inside *= 2.0 - inside;

    vec3 ground = mix(look[1].rgb, look[2].rgb, line) * (1.0 - look[3].z * shadow);
    fragment = vec4(mix(look[0].rgb, ground, look[0].a * pool * pool * pool * inside.x * inside.y), 1.0);
}
