// How much of the key light reaches a point. A shadow is sharp where it touches, and softens with distance.
uniform sampler2D shadowMap;  // the height of what is nearest the light, and whether there is anything

// How far above the surface's own plane something stands, at this offset from the point.
float gap(vec3 at, vec2 slope, vec2 offset) {
    vec2 size = vec2(textureSize(shadowMap, 0));
    vec2 texel = clamp(floor((0.5 + 0.5 * (at.xy + offset) / SHADOW_MAP_REACH) * size), vec2(0.0), size - 1.0);
    vec2 found = texelFetch(shadowMap, ivec2(texel), 0).rg;
    vec2 away = (2.0 * (texel + 0.5) / size - 1.0) * SHADOW_MAP_REACH - at.xy;
    return found.g * max(found.r - at.z - dot(slope, away) - 0.004 - 0.2 * length(offset), 0.0);
}

float keySeen(vec3 point, vec3 normal) {
    vec3 facing = fromTheKey(normal);
    if (facing.z < -0.25) {
        return 0.0;
    }
    vec3 at = fromTheKey(point + 0.004 * normal);
    vec2 slope = -facing.xy / max(facing.z, 0.15);
    float turn = 6.2832 * fract(dot(gl_FragCoord.xy, vec2(0.75488, 0.56984)));
    float total = 0.0;
    float blockers = 0.0;
    for (int index = 0; index < 10; ++index) {
        float height = gap(at, slope, seed(index, 10, turn) * 0.45 * KEY_SPREAD * float(index) / 9.0);
        total += height;
        blockers += step(1e-6, height);
    }
    if (blockers == 0.0) {
        return 1.0;
    }
    float radius = 0.004 + 0.45 * KEY_SPREAD * min(total / blockers, 1.0);
    float seen = 0.0;
    for (int index = 0; index < 24; ++index) {
        seen += step(gap(at, slope, seed(index, 24, turn) * radius), 0.0);
    }
    return seen / 24.0;
}
