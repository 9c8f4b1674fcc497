extends "editor_case.gd"
## The dock's window for packages and bundles.


func test_a_teammates_package_is_listed_as_missing_and_a_wrong_name_is_refused() -> void:
	write("res://levelmill/packages.txt", "numpy\nnot_here==1.0\n")
	await click(part("OpenPython"))
	await until(func() -> bool: return not part("PythonDialog").is_busy(), "the list")
	var listed := range(part("Packages").item_count).map(part("Packages").get_item_text)
	same(listed, ["numpy", "not_here==1.0  (not installed)"], part("JobReport").text)
	check(part("InstallMissing").visible, "the offer to install it")
	await screenshot("python_dialog")
	type_into(part("PackageName"), "pip install noise")
	await until(func() -> bool: return not part("PythonDialog").is_busy(), "the refusal")
	check("'pip install noise' is not a package" in part("JobReport").text, part("JobReport").text)
	part("PythonDialog").hide()
	await settle()
