uniform vec4 motion[2];

#ifdef MOTION_BLUR
flat in int copy;

// Each pixel of a small tile shows the body at a different instant, and the last pass blends the tile.
void keepThisCopysPixels() {
    ivec2 fine = ivec2(gl_FragCoord.xy) & 1, coarse = ivec2(gl_FragCoord.xy) / 2 & 1;
    int rank = 4 * (2 * (fine.x ^ fine.y) + fine.y) + 2 * (coarse.x ^ coarse.y) + coarse.y;
    if (rank * int(motion[1].y) / 16 != copy) {
        discard;
    }
}
#else
#define keepThisCopysPixels()
#endif
