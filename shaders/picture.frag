#version 330 core

// The picture is already sRGB-encoded and dithered, so it passes through unchanged. One that is smaller than
// the window, as on the CPU while the view moves, is stretched by the sampler.

uniform sampler2D picture;

in vec2 place;
out vec4 colour;

void main() {
    colour = vec4(texture(picture, place).rgb, 1.0);
}
