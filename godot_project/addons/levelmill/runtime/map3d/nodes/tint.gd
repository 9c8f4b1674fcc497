extends RefCounted
## Washes any meshes in a lock's colour.

const STRENGTH := 0.7


## With a clear colour, it takes the wash off.
static func apply(root: Node, color: Color) -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(color, STRENGTH)
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	for node: Node in [root] + root.find_children("*", "MeshInstance3D", true, false):
		if node is MeshInstance3D:
			node.material_overlay = material if color.a > 0 else null
