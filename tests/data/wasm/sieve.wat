;; Counts the primes below 2,000,000 with the sieve of Eratosthenes.
(module
  (memory 31)
  (func (export "run") (result i32)
    (local $n i32) (local $multiple i32) (local $count i32)
    (memory.fill (i32.const 0) (i32.const 1) (i32.const 2000000))
    (local.set $n (i32.const 2))
    (loop $number
      (if (i32.load8_u (local.get $n))
        (then
          (local.set $count (i32.add (local.get $count) (i32.const 1)))
          (local.set $multiple (local.get $n))
          (loop $strike
            (i32.store8 (local.get $multiple) (i32.const 0))
            (local.set $multiple (i32.add (local.get $multiple) (local.get $n)))
            (br_if $strike (i32.lt_u (local.get $multiple) (i32.const 2000000))))))
      (br_if $number
        (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 2000000))))
    (local.get $count)))
