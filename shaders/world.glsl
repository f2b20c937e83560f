// What every shader in a lane knows about the place. Lengths are in body radii, and colours are linear.
uniform vec4 world[14];

#define EYE world[0].xyz
#define FLOOR_HEIGHT world[0].w
#define KEY world[1].xyz        // toward the key light
#define KEY_SPREAD world[1].w   // the tangent of its angular radius
#define KEY_COLOR world[2].rgb
#define KEY_NEARNESS world[2].w // one over its distance
#define SKY world[3].rgb
#define HORIZON world[4].rgb
#define GROUND world[5].rgb
#define FILL world[6].xyz
#define FILL_COLOR world[7].rgb
#define RIM world[8].xyz
#define RIM_COLOR world[9].rgb
#define KEY_RIGHT world[10].xyz
#define KEY_UP world[11].xyz
#define SHADOW_DEPTH world[12].x // how dark the shadow on the floor is
#define FLOOR_NORMAL world[13].xyz

const float SHADOW_MAP_REACH = 1.25;
const float FLOOR_SHADOW_REACH = 1.6;

// As the key light sees it, with z toward the light.
vec3 fromTheKey(vec3 point) {
    return vec3(dot(point, KEY_RIGHT), dot(point, KEY_UP), dot(point, KEY));
}

// Where the floor lies behind a place in the key light's view.
vec3 floorBehind(vec2 place) {
    vec3 point = place.x * KEY_RIGHT + place.y * KEY_UP;
    return point + KEY * (FLOOR_HEIGHT - dot(point, FLOOR_NORMAL)) / max(dot(KEY, FLOOR_NORMAL), 0.05);
}
