#version 150
uniform sampler2D picture;

in vec2 place;
out vec4 fragment;

void main() {
    const float WEIGHTS[5] = float[5](0.1, 0.24, 0.32, 0.24, 0.1);
    vec2 stride = 2.0 / vec2(textureSize(picture, 0));  // Each tap already averages four texels.
    float sum = 0.0;
    for (int row = 0; row < 5; ++row) {
        for (int column = 0; column < 5; ++column) {
            vec2 offset = vec2(column - 2, row - 2) * stride;
            sum += WEIGHTS[row] * WEIGHTS[column] * textureLod(picture, place + offset, 0.0).r;
        }
    }
    fragment = vec4(vec3(sum), 1.0);
}
