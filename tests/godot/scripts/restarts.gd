extends "fault_case.gd"
## The loss of a child process.


func test_a_level_is_made_again_if_python_is_killed_over_it() -> void:
	var slow := await held()
	var pid := Levelmill.get_python_pid()
	var call := Levelmill.request("call", {"function": "weight"})
	await Levelmill.request("ping").wait()
	OS.execute("kill", ["-9", pid])
	await call.wait()
	fails(call.error, "python_ended", "Python ended with code 9 before it answered")
	release()
	same((await slow.wait()).error, null)
	check(Levelmill.get_python_pid() not in [0, pid], "a new process")


func test_a_crash_fails_its_own_request_and_none_beside_it() -> void:
	var crash := Levelmill.request_level("crashes")
	var innocent := Levelmill.request_level("maze")
	var error: LevelmillError = (await crash.wait()).error
	fails(error, "python_ended", "Segmentation fault")
	fails(error, "python_ended", "in crashes")
	same((await innocent.wait()).error, null)


func test_a_death_while_idle_is_noticed_and_costs_no_request() -> void:
	await next_one_works()
	OS.execute("kill", ["-9", Levelmill.get_python_pid()])
	await until(func() -> bool: return Levelmill.get_python_state() == "stopped")
	same(Levelmill.get_python_pid(), 0)
	same((await Levelmill.call_python("weight")).error, null)


func test_a_frozen_python_is_replaced() -> void:
	await restart_impatient()
	var pid := Levelmill.get_python_pid()
	fails((await Levelmill.generate("freezes")).error, "timeout", "stuck in a call")
	check(not DirAccess.dir_exists_absolute("/proc/%d" % pid), "it is gone")
	same((await Levelmill.request("stamp").wait()).keys(), ["stamp"])


func frozen_inside() -> void:
	await restart_impatient()
	fails((await Levelmill.generate("freezes")).error, "timeout", "stuck in a call")
	same(Levelmill.get_python_state(), "failed")
	fails((await Levelmill.generate("maze")).error, "no_python", "can't be restarted")
