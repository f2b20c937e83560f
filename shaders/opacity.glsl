// What a body writes as its opacity. Only arrows and trails go above it, which is how the glow knows them.
const float SOLID = 0.98;
