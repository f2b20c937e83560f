// The stage is shaded where text will lie: below, above and to the left.
uniform vec4 shade[2];  // its colour and strength; the bottom, top and left of the part with no text

// The place is in shares of the stage. It deepens over a seventh of that.
float shadeAt(vec2 place) {
    vec3 beyond = vec3(shade[1].x - place.y, place.y - shade[1].y, shade[1].z - place.x);
    vec3 depth = smoothstep(-0.5, 0.5, 7.0 * beyond) * vec3(0.74, 0.55, 0.8);
    return shade[0].a * max(depth.x, max(depth.y, depth.z));
}
