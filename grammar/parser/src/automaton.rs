//! The loop that runs lalrpop's tables and actions. The generated code expects these names.
//!
//! It stands in for lalrpop-util, whose error symbol owns two vectors. If any symbol needs dropping,
//! each push and pop copies all 80 bytes through memory and calls the code that drops it. So
//! no symbol of the grammar may need that; see [`ArenaList`](crate::build::ArenaList).

use std::marker::PhantomData;
use std::mem::ManuallyDrop;

/// Why there is no tree.
#[allow(dead_code, reason = "no action fails")]
pub enum ParseError<Location, Token, Error> {
    User { error: Error },
    Unrecoverable(PhantomData<(Location, Token)>),
}

/// The value of `!`, which the next reduction takes apart.
pub struct ErrorRecovery<Location, Token, Error> {
    /// The terminals that the automaton would have taken, by their names in the grammar.
    pub expected: ManuallyDrop<Vec<String>>,
    pub is_at_end: bool,
    types: PhantomData<(Location, Token, Error)>,
}

pub mod state_machine {
    use super::{ManuallyDrop, PhantomData};

    pub type SymbolTriple<D> = (u32, <D as ParserDefinition>::Symbol, u32);
    pub type ErrorRecovery<D> =
        super::ErrorRecovery<u32, <D as ParserDefinition>::Token, <D as ParserDefinition>::Error>;
    pub type ParseError<D> =
        super::ParseError<u32, <D as ParserDefinition>::Token, <D as ParserDefinition>::Error>;
    pub type ParseResult<D> = Result<<D as ParserDefinition>::Success, ParseError<D>>;

    /// The tables. An action above zero shifts into the state `action - 1`, one below zero reduces
    /// by the rule `-action - 1`, and zero is an error.
    #[allow(dead_code, reason = "the generated code defines more than the loop needs")]
    pub trait ParserDefinition: Sized {
        type Location;
        type Error;
        type Token;
        type TokenIndex;
        type Symbol;
        type Success;
        type StateIndex;
        type Action;
        type ReduceIndex;
        type NonterminalIndex;

        fn start_location(&self) -> Self::Location;
        fn start_state(&self) -> i16;
        fn token_to_index(&self, token: &Self::Token) -> Option<usize>;
        fn token_to_symbol(&self, column: usize, token: Self::Token) -> Self::Symbol;
        fn action(&self, state: i16, column: usize) -> i16;
        fn error_action(&self, state: i16) -> i16;
        fn eof_action(&self, state: i16) -> i16;
        fn goto(&self, state: i16, nonterminal: usize) -> i16;
        fn expected_tokens(&self, state: i16) -> Vec<String>;
        fn expected_tokens_from_states(&self, states: &[i16]) -> Vec<String>;
        fn uses_error_recovery(&self) -> bool;
        fn error_recovery_symbol(&self, recovery: ErrorRecovery<Self>) -> Self::Symbol;
        fn simulate_reduce(&self, rule: i16) -> SimulatedReduce<Self>;
        fn reduce(
            &mut self,
            rule: i16,
            next_start: Option<&u32>,
            states: &mut Vec<i16>,
            symbols: &mut Vec<SymbolTriple<Self>>,
        ) -> Option<ParseResult<Self>>;
    }

    pub enum SimulatedReduce<D: ParserDefinition> {
        Reduce { states_to_pop: usize, nonterminal_produced: D::NonterminalIndex },
        Accept,
    }

    pub struct Parser<D: ParserDefinition> {
        tables: D,
        /// The start state, and then one for each symbol.
        states: Vec<i16>,
        symbols: Vec<SymbolTriple<D>>,
    }

    /// The column and the start of the next terminal, or `None` at the end of the input.
    type Lookahead = Option<(usize, u32)>;

    impl<D: ParserDefinition<NonterminalIndex = usize>> Parser<D> {
        pub fn drive(
            tables: D,
            terminals: impl Iterator<Item = Result<(u32, D::Token, u32), ParseError<D>>>,
        ) -> ParseResult<D> {
            const USUAL_DEPTH: usize = 32;
            const { assert!(!std::mem::needs_drop::<D::Symbol>()) };

            let mut states = Vec::with_capacity(USUAL_DEPTH);
            states.push(tables.start_state());
            let mut parser = Parser { tables, states, symbols: Vec::with_capacity(USUAL_DEPTH) };
            for next in terminals {
                let (start, terminal, end) = next?;
                let column = parser.tables.token_to_index(&terminal).ok_or_else(unrecoverable)?;
                let state = match parser.reduce_before(Some((column, start))) {
                    Ok(state) => state,
                    Err(outcome) => return outcome,
                };
                parser.states.push(state);
                parser.symbols.push((start, parser.tables.token_to_symbol(column, terminal), end));
            }
            parser.reduce_before(None).expect_err("the end of the input is never shifted")
        }

        /// Reduces until `next` can be shifted, and gives the state for that, or else the outcome.
        #[inline(always)]
        fn reduce_before(&mut self, next: Lookahead) -> Result<i16, ParseResult<D>> {
            loop {
                match self.action(self.top(), next) {
                    0 => self.recover(next)?,
                    shift @ 1.. => return Ok(shift - 1),
                    reduction => self.reduce(reduction, next)?,
                }
            }
        }

        #[inline(always)]
        fn top(&self) -> i16 {
            self.states[self.states.len() - 1]
        }

        #[inline(always)]
        fn action(&self, state: i16, next: Lookahead) -> i16 {
            match next {
                Some((column, _)) => self.tables.action(state, column),
                None => self.tables.eof_action(state),
            }
        }

        #[inline(always)]
        fn reduce(&mut self, action: i16, next: Lookahead) -> Result<(), ParseResult<D>> {
            let Parser { tables, states, symbols } = self;
            let start = next.map(|(_, start)| start);
            tables.reduce(-action - 1, start.as_ref(), states, symbols).map_or(Ok(()), Err)
        }

        /// Finishes what is complete, and then replaces as few symbols as it can with a `!` that
        /// `next` may follow.
        #[cold]
        fn recover(&mut self, next: Lookahead) -> Result<(), ParseResult<D>> {
            let expected = self.tables.expected_tokens_from_states(&self.states);
            while let action @ ..0 = self.tables.error_action(self.top()) {
                self.reduce(action, next)?;
            }
            let resume = |kept: usize| {
                let state = self.tables.error_action(self.states[kept]) - 1;
                let states = || [&self.states[..=kept], &[state]].concat();
                (state >= 0 && self.accepts(states(), next)).then_some((kept, state))
            };
            let found = (0..self.states.len()).rev().find_map(resume);
            let (kept, state) = found.ok_or_else(|| Err(unrecoverable()))?;
            let start = match self.symbols.get(kept) {
                Some(&(start, ..)) => start,
                None => self.symbols.last().map_or(0, |&(.., end)| end),
            };
            let (expected, is_at_end) = (ManuallyDrop::new(expected), next.is_none());
            let error = super::ErrorRecovery { expected, is_at_end, types: PhantomData };
            self.states.truncate(kept + 1);
            self.symbols.truncate(kept);
            self.states.push(state);
            self.symbols.push((start, self.tables.error_recovery_symbol(error), start));
            Ok(())
        }

        /// Whether `next` is no error in `states`. It runs no action.
        fn accepts(&self, mut states: Vec<i16>, next: Lookahead) -> bool {
            loop {
                let action = self.action(states[states.len() - 1], next);
                if action >= 0 {
                    return action > 0;
                }
                let SimulatedReduce::Reduce { states_to_pop, nonterminal_produced } =
                    self.tables.simulate_reduce(-action - 1)
                else {
                    return true;
                };
                states.truncate(states.len() - states_to_pop);
                states.push(self.tables.goto(states[states.len() - 1], nonterminal_produced));
            }
        }
    }

    fn unrecoverable<Token, Error>() -> super::ParseError<u32, Token, Error> {
        super::ParseError::Unrecoverable(PhantomData)
    }
}
