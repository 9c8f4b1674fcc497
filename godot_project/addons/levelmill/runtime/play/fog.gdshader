// TEXTURE is the fog by cell, and `before` is what it was when it began to lift.
shader_type canvas_item;

uniform sampler2D before : filter_linear, repeat_disable;
uniform float lifted = 1.0;
uniform vec4 fog_color : source_color;
// Further than this from the middle, in UV, the fog never lifts.
uniform vec2 reach = vec2(1000.0);

void fragment() {
	// The soft edge lies wholly in the clear cells, so nothing shows of a covered one.
	float was = smoothstep(0.2, 0.5, texture(before, UV).r);
	float now = smoothstep(0.2, 0.5, texture(TEXTURE, UV).r);
	float beyond = float(any(greaterThan(abs(UV - 0.5), reach)));
	COLOR = vec4(fog_color.rgb, fog_color.a * max(mix(was, now, lifted), beyond));
}
