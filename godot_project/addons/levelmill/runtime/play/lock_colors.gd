extends RefCounted
## The tint of a key, a switch or a lock, from the colour that Python named.

const SOFTER: Dictionary[String, Color] = {
	"red": Color("f0584e"),
	"blue": Color("58a6ee"),
	"green": Color("7cd35c"),
	"yellow": Color("fbdf5a"),
	"purple": Color("c07cf0"),
	"orange": Color("f79a3c"),
}
const PLAIN := Color("e6ddc8")


static func of(record: LevelmillRecord) -> Color:
	var named := str(record.data.get("color", "")) if record else ""
	return SOFTER.get(named, Color.from_string(named, PLAIN))
