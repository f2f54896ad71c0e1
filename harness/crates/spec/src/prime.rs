//! The primality test behind the condition `prime(x)`.

/// With these bases, the Miller-Rabin test is exact for every 64-bit number.
const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub(crate) fn is_prime(number: u64) -> bool {
    // The product of two 64-bit remainders needs 128 bits.
    let number = u128::from(number);
    if number < 2 {
        return false;
    }
    if BASES.iter().any(|base| number % base == 0) {
        return BASES.contains(&number);
    }
    BASES.iter().all(|&base| passes_miller_rabin(number, base))
}

/// Whether an odd number is a strong probable prime to one base.
fn passes_miller_rabin(number: u128, base: u128) -> bool {
    let halvings = (number - 1).trailing_zeros();
    let odd_part = (number - 1) >> halvings;
    let mut power = power_modulo(base, odd_part, number);
    if power == 1 {
        return true;
    }
    for _ in 0..halvings {
        if power == number - 1 {
            return true;
        }
        power = power * power % number;
    }
    false
}

fn power_modulo(mut base: u128, mut exponent: u128, modulus: u128) -> u128 {
    let mut power = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * base % modulus;
        }
        base = base * base % modulus;
        exponent /= 2;
    }
    power
}
