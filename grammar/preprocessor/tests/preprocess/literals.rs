//! The values of literals.

use hlslc_ast::{FloatSuffix, IntSuffix, Literal};
use hlslc_preprocessor::literal::{character, number, string};

#[test]
fn integers() {
    let int = |value, suffix, decimal| Ok(Literal::Int { value, suffix, decimal });
    assert_eq!(number("0"), int(0, IntSuffix::None, true));
    assert_eq!(number("017u"), int(15, IntSuffix::Unsigned, false));
    assert_eq!(number("0x1eFLL"), int(0x1EF, IntSuffix::LongLong, false));
    assert_eq!(number("0b101lu"), int(5, IntSuffix::UnsignedLong, false));
    assert_eq!(number("18446744073709551615ULL"), int(u64::MAX, IntSuffix::UnsignedLongLong, true));
}

#[test]
fn floats() {
    let float = |value, suffix| Ok(Literal::Float { value, suffix });
    assert_eq!(number("09.5"), float(9.5, FloatSuffix::None));
    assert_eq!(number("1.h"), float(1.0, FloatSuffix::Half));
    assert_eq!(number(".1e1L"), float(1.0, FloatSuffix::Double));
    assert_eq!(number("2.5f64"), float(2.5, FloatSuffix::Double));
    assert_eq!(number("0x1.8p-1f"), float(0.75, FloatSuffix::Float));
    assert_eq!(number("1.#INF"), float(f64::INFINITY, FloatSuffix::None));
    // Rounded through a double, this would be a tie and go down to 1.
    assert_eq!(
        number("1.00000005960464477540f"),
        float(1.0 + f64::from(f32::EPSILON), FloatSuffix::Float)
    );
}

#[test]
fn malformed_numbers_are_refused() {
    for text in
        ["1f", "08", "0x", "0b2", "1e", "1.0u", "1uu", "1lL", "0x1.8", "18446744073709551616"]
    {
        assert!(number(text).is_err(), "{text}");
    }
}

#[test]
fn escapes() {
    assert_eq!(string(r#""a\n\x41\1011\"\\é""#).as_deref(), Ok("a\nAA1\"\\é"));
    assert_eq!(character(r"'\0'"), Ok(0));
    assert!(character("'ab'").is_err() && string(r#""\x100""#).is_err());
}
