#version 150
// Four bilinear taps average sixteen pixels, which is enough for a quarter of the size.
uniform sampler2D picture;

in vec2 place;
out vec4 fragment;

void main() {
    vec2 reach = 0.25 * vec2(dFdx(place.x), dFdy(place.y));
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; ++corner)
        sum += textureLod(picture, place + reach * vec2(2 * (corner % 2) - 1, 2 * (corner / 2) - 1), 0.0).rgb;
    fragment = vec4(0.25 * sum, 1.0);
}
