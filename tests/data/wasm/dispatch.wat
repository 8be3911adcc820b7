;; Chooses what to do to a global with a jump table and with indirect calls.
(module
  (type $change (func (param i64) (result i64)))
  (global $value (mut i64) (i64.const 1))
  (table funcref (elem $multiply $rotate))
  (func $multiply (type $change) (i64.mul (local.get 0) (i64.const 6364136223846793005)))
  (func $rotate (type $change) (i64.rotl (local.get 0) (i64.const 23)))
  (func (export "run") (result i64)
    (local $left i32)
    (local.set $left (i32.const 3000000))
    (loop $next
      (block $done
        (block $call
          (block $add
            (br_table $add $call $call $done (i32.and (local.get $left) (i32.const 3))))
          (global.set $value (i64.add (global.get $value) (i64.extend_i32_u (local.get $left))))
          (br $done))
        (global.set $value
          (call_indirect (type $change)
            (global.get $value) (i32.and (local.get $left) (i32.const 1)))))
      (br_if $next (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
    (global.get $value)))
