extends RefCounted
## Reads and makes the entries of a 3D skin. A source is a scene, a mesh or an item's name.

const _Palette := preload("../../../runtime/map3d/skin/palette.gd")

const SOURCE_PROPERTIES: Array[String] = ["model", "item"]


## What a name has under its very own key: the skin's entry, or else a file or an item. Or null.
static func find(palette: _Palette, look_name: String) -> Variant:
	for key: String in [look_name, look_name.replace("/", "_")]:
		var entry: Variant = palette._entries.get(key)
		if entry != null:
			return load(entry.path) if entry is _Palette._File else entry
	return null


static func variants_of(entry: Variant) -> Array:
	return entry if entry is Array else [] if entry == null else [entry]


static func sources_of(entry: Variant) -> Array:
	return variants_of(entry).map(_source_of).filter(
		func(each: Variant) -> bool: return each != null
	)


## The first variant's, by property, as far as they differ from the defaults.
static func settings_of(entry: Variant) -> Dictionary:
	var settings := {}
	var plain := LevelmillLook3D.new()
	var first: Variant = variants_of(entry)[0] if variants_of(entry) else null
	for property: Dictionary in plain.get_property_list() if first is LevelmillLook3D else []:
		var is_a_setting: bool = (
			property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
			and property.name not in SOURCE_PROPERTIES
		)
		if is_a_setting and first.get(property.name) != plain.get(property.name):
			settings[property.name] = first.get(property.name)
	return settings.duplicate(true)


## The entry for these variants. A variant that has settings of its own in [param before] keeps
## them, and a new one takes the first's.
static func with_sources(before: Variant, sources: Array) -> Variant:
	var variants := []
	for source: Variant in sources:
		var index := variants_of(before).map(_source_of).find(source)
		var kept: Variant = variants_of(before)[index] if index >= 0 else null
		variants.append(kept if kept else _make(source, settings_of(before)))
	return _join(variants)


## The entry with these settings changed in every variant.
static func with_settings(before: Variant, changes: Dictionary) -> Variant:
	var change := func(variant: Variant) -> Variant:
		return _make(_source_of(variant), settings_of(variant).merged(changes, true))
	return _join(variants_of(before).map(change))


static func _join(variants: Array) -> Variant:
	return variants if variants.size() > 1 else variants[0] if variants else null


## With no settings, the source stands for itself.
static func _make(source: Variant, settings: Dictionary) -> Variant:
	var look := LevelmillLook3D.new()
	look.set("model" if source == null or source is Resource else "item", source)
	for property: String in settings:
		look.set(property, settings[property])
	return look if settings_of(look) or source == null else source


static func _source_of(variant: Variant) -> Variant:
	if variant is LevelmillLook3D:
		return variant.item if variant.item else variant.model
	return str(variant) if variant is StringName else variant
