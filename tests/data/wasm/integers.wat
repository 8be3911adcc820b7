;; Sums the output of a xorshift generator.
(module
  (func (export "run") (result i32)
    (local $state i32) (local $sum i32) (local $left i32)
    (local.set $state (i32.const 1))
    (local.set $left (i32.const 3000000))
    (loop $next
      (local.set $state (i32.xor (local.get $state) (i32.shl (local.get $state) (i32.const 13))))
      (local.set $state (i32.xor (local.get $state) (i32.shr_u (local.get $state) (i32.const 17))))
      (local.set $state (i32.xor (local.get $state) (i32.shl (local.get $state) (i32.const 5))))
      (local.set $sum (i32.add (local.get $sum) (i32.rem_u (local.get $state) (i32.const 1000))))
      (br_if $next (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
    (local.get $sum)))
