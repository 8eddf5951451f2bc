#version 450
// Ray-traces three balls on a tiled floor, from before sunrise to noon. The light grows a thousandfold.
// It is stored times the last frame's scale, so that f16 has room for any light.
#extension GL_GOOGLE_include_directive : require
#include "shared.glsl"

const vec4 BALLS[] = vec4[](vec4(-1.9, 0.7, 5.4, 0.7), vec4(0, 1, 6.4, 1), vec4(1.7, 0.55, 4.8, 0.55));
const vec3 PAINTS[] = vec3[](vec3(0.7, 0.08, 0.05), vec3(0.8), vec3(0.06, 0.25, 0.7));
const float FAR = 1e4;

// The distance to the nearest ball, and which it is.
float trace(vec3 from, vec3 way, out int ball)
{
    float nearest = FAR;
    ball = 0;
    for (int i = 0; i < BALLS.length(); i++) {
        vec3 to_centre = BALLS[i].xyz - from;
        float along = dot(to_centre, way);
        float inside = along * along - dot(to_centre, to_centre) + BALLS[i].w * BALLS[i].w;
        float reach = along - sqrt(max(inside, 0));
        if (inside > 0 && reach > 1e-3 && reach < nearest) {
            nearest = reach;
            ball = i;
        }
    }
    return nearest;
}

vec3 sky(vec3 way, vec3 sun, vec3 sunlight)
{
    vec3 horizon = mix(vec3(0.9, 0.4, 0.2), vec3(0.7, 0.8, 0.95), smoothstep(0.1, 0.7, day));
    vec3 air = mix(horizon, vec3(0.12, 0.25, 0.65), sqrt(clamp(2 * way.y, 0, 1)));
    return air + sunlight * 20 * pow(max(dot(way, sun), 0), 2000);
}

vec3 light_along(vec3 way)
{
    const vec3 eye = vec3(0, 1.2, 0);
    vec3 sun = normalize(vec3(0.55 + day, 0.06 + 1.3 * day * day, 1 - 1.8 * day));
    vec3 sunlight = mix(vec3(2, 0.7, 0.25), vec3(2.2, 2.1, 1.9), day);
    int ball;
    float to_ball = trace(eye, way, ball);
    float reach = min(to_ball, way.y < 0 ? -eye.y / way.y : FAR);
    if (reach >= FAR)
        return sky(way, sun, sunlight);
    vec3 point = eye + reach * way;
    vec3 normal = reach == to_ball ? normalize(point - BALLS[ball].xyz) : vec3(0, 1, 0);
    vec3 paint = reach == to_ball ? PAINTS[ball] : vec3(0.12 + 0.2 * mod(floor(point.x) + floor(point.z), 2));
    float lit = trace(point + 1e-3 * normal, sun, ball) < FAR ? 0 : max(dot(normal, sun), 0);
    vec3 light = paint * (lit * sunlight + 0.5 * sky(normal, vec3(0), sunlight));
    return mix(sky(way, vec3(0), sunlight), light, exp(-reach * reach / 4000));
}

void main()
{
    vec2 pixel = vec2(dFdx(place.x), dFdy(place.y));
    vec3 light = vec3(0);
    for (int i = 0; i < 4; i++) {
        vec2 at = (place - 0.5 + pixel * (0.5 * vec2(i % 2, i / 2) - 0.25)) * vec2(pixel.y / pixel.x, 1);
        light += light_along(normalize(vec3(at.x, -at.y - 0.05, 1.25))) / 4;
    }
    colour = vec4(min(light * exp2(10 * day - 6) * vkhist_scale(), 65504), 1);
}
