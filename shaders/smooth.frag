#version 150
// Smooths the edges of a picture that has far fewer pixels than the window, before it is enlarged.
// Each edge is blurred along its own direction, which fills in its steps.
uniform sampler2D picture;
uniform vec4 layer[2];

in vec2 at;
out vec4 fragment;

#define TEXEL layer[1].xy

const vec4 BRIGHTNESS = vec4(0.3, 0.5, 0.2, 0.4);  // Opacity counts, so that a dark body's outline is an edge too.
const float FAINTEST_EDGE = 0.04;
const float TAPS = 4.0;

vec4 tap(vec2 texels) {
    return textureLod(picture, at + texels * TEXEL, 0.0);
}

void main() {
    // A tap at a corner is the mean of the four texels round it.
    vec4 upperLeft = tap(vec2(-0.5, 0.5)), upperRight = tap(vec2(0.5, 0.5));
    vec4 lowerLeft = tap(vec2(-0.5, -0.5)), lowerRight = tap(vec2(0.5, -0.5));
    vec2 gradient = 0.5 * vec2(
        dot(upperRight + lowerRight - upperLeft - lowerLeft, BRIGHTNESS),
        dot(upperRight + upperLeft - lowerRight - lowerLeft, BRIGHTNESS)
    );
    vec2 slopes = abs(gradient);
    float steepest = max(slopes.x, slopes.y);
    // An edge that is nearly level or upright has longer steps, so its taps are farther apart.
    vec2 stride = vec2(-gradient.y, gradient.x) / (1.5 * min(slopes.x, slopes.y) + 0.5 * steepest + 1e-4);

    // The mean of the corners is a slight blur, which is all that a smooth surface gets.
    vec4 sum = 0.25 * (upperLeft + upperRight + lowerLeft + lowerRight);
    float taps = steepest > FAINTEST_EDGE ? TAPS : 0.0;
    // A software renderer runs both sides of an `if`, but it leaves a loop early.
    for (float count = 0.0; count < taps; count += 1.0) {
        sum += tap((count - 0.5 * (TAPS - 1.0)) * stride);
    }
    fragment = sum / (1.0 + taps);
}
