// How much of the key light reaches a point. A shadow is sharp where it touches, and softens with distance.
uniform sampler2D shadowMap;  // the height of what is nearest the light, and whether there is anything

// How far above the surface's own plane something stands, this way and so far from the point.
float gap(vec3 at, vec2 slope, vec2 way, float far) {
    vec2 size = vec2(textureSize(shadowMap, 0));
    vec2 texel = clamp(floor((0.5 + 0.5 * (at.xy + far * way) / SHADOW_MAP_REACH) * size), vec2(0.0), size - 1.0);
    vec2 found = texelFetch(shadowMap, ivec2(texel), 0).rg;
    vec2 away = (2.0 * (texel + 0.5) / size - 1.0) * SHADOW_MAP_REACH - at.xy;
    return found.g * max(found.r - at.z - dot(slope, away) - 0.004 - 0.2 * far, 0.0);
}

float keySeen(vec3 point, vec3 normal) {
    vec3 facing = fromTheKey(normal);
    vec3 at = fromTheKey(point + 0.004 * normal);
    vec2 slope = -facing.xy / max(facing.z, 0.15);
    float turn = 6.2832 * fract(dot(gl_FragCoord.xy, vec2(0.75488, 0.56984)));
    // Each tap is the last one turned by the golden angle. The loops end early where they can, which spares most pixels.
    const mat2 GOLDEN = mat2(-0.73737, 0.67549, -0.67549, -0.73737);
    vec2 way = vec2(cos(turn), sin(turn));
    float total = 0.0;
    float blockers = 0.0;
    for (float index = 0.0; index < (facing.z < -0.25 ? 0.0 : 8.0); ++index, way = GOLDEN * way) {
        float height = gap(at, slope, way, 0.45 * KEY_SPREAD * index / 7.0);
        total += height;
        blockers += step(1e-6, height);
    }
    float radius = 0.004 + 0.45 * KEY_SPREAD * min(total / max(blockers, 1.0), 1.0);
    float hidden = 0.0;
    for (float index = 0.5; index < 16.0 * min(blockers, 1.0); ++index, way = GOLDEN * way) {
        hidden += step(1e-6, gap(at, slope, way, radius * sqrt(index / 16.0)));
    }
    return step(-0.25, facing.z) * (1.0 - hidden / 16.0);
}
