;; Drops 1000 particles that bounce. Each has a height and a speed in memory.
(module
  (memory 1)
  (func (export "run") (result f32)
    (local $at i32) (local $steps i32) (local $height f32) (local $speed f32)
    (loop $place
      (f32.store (local.get $at) (f32.convert_i32_s (local.get $at)))
      (br_if $place
        (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 8000))))
    (local.set $steps (i32.const 2000))
    (loop $step
      (local.set $at (i32.const 0))
      (loop $particle
        (local.set $speed (f32.sub (f32.load offset=4 (local.get $at)) (f32.const 0.5)))
        (local.set $height (f32.add (f32.load (local.get $at)) (local.get $speed)))
        (if (f32.lt (local.get $height) (f32.const 0))
          (then
            (local.set $height (f32.neg (local.get $height)))
            (local.set $speed (f32.mul (local.get $speed) (f32.const -0.9)))))
        (f32.store (local.get $at) (local.get $height))
        (f32.store offset=4 (local.get $at) (local.get $speed))
        (br_if $particle
          (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 8000))))
      (br_if $step (local.tee $steps (i32.sub (local.get $steps) (i32.const 1)))))
    (local.get $height)))
