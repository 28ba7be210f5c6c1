//! Every phrase that is printed or stands on the board, in English.
//!
//! A phrase's name is its key under `[words]`, and each `{gap}` has a name that files use too. Neither
//! may change once it is released. The gaps are filled in the order in which the English has them.

use strum::{IntoStaticStr, VariantArray};

macro_rules! phrases {
    ($($name:ident $english:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub enum Phrase {
            $($name,)*
        }

        impl Phrase {
            pub fn english(self) -> &'static str {
                match self {
                    $(Self::$name => $english,)*
                }
            }
        }
    };
}

phrases! {
    // On the board. Where a square is small, it has the short ones.
    Start "start",
    Goal "goal",
    Out "out",
    Card "card",
    Quiz "quiz",
    Held "held",
    MoveAgain "move again",
    Need "need {faces}",
    To "to {square}",
    Forward "forward {squares}",
    Back "back {squares}",
    Maybe "{action}?",
    ShortMiss "miss",
    ShortAgain "again",
    Weekdays "Mon Tue Wed Thu Fri Sat Sun",

    // What a square, a card or an answer has a player do.
    GoTo "go to {square}",
    GoForward "go forward {squares}",
    GoBack "go back {squares}",
    RollAgain "roll again",
    GoAgain "go again",
    MissATurn "miss a turn",
    MissTurns "miss {turns} turns",
    Stay "stay",
    AreOut "are out",
    AreHeld "are held until someone else lands there",
    TakeACard "take a card",
    TakeACardFrom "take a card from {deck}",
    Answer "answer a question: if right, {right}; if wrong, {wrong}",
    Repeat "move on by the same throw",
    NeedToLeave "need {faces} to leave",
    WithAChance "{action}, with a chance of {chance}",
    NothingHappens "Nothing happens.",

    // The rules.
    RollADie "Roll a die of {sides} sides and move that far.",
    RollDice "Roll {dice} dice of {sides} sides and move that far.",
    RollFaces "Roll a die marked {faces} and move that far.",
    FlipTheCoin "Flip the coin: heads moves {heads}, tails {tails}.",
    ChooseADie "Choose a die, roll it and move that far: {dice}.",
    Loaded "Some faces are likelier than others.",
    Pick "You throw {throws} times, and choose the one to move by.",
    Race "Start on {start}. The first to reach {goal} wins.",
    MustStop "You must stop on {goal}: passing it does not win, and the board goes on to {last}.",
    PassStay "If a roll would pass {last}, you stay where you are.",
    PassWin "Passing {goal} wins too.",
    PassBounce "If a roll passes {last}, you bounce back by the rest.",
    NeverBelow "You never go below {first}.",
    Jumps "Ladders take you up and snakes down.",
    JumpsOnce "Ladders take you up and snakes down, one to a move.",
    JumpsNextTurn "Ladders take you up and snakes down, on your next turn, in place of a roll.",
    Enter "You need {faces} to leave the start.",
    Opening "From the start, {throws}.",
    OpeningThrow "{dice} takes you to {square}",
    OneDieFrom "From {square} on, you roll just one of the dice.",
    Again "On {throws} you go again.",
    AgainForfeit "On {throws} you go again; the third in a row does not count and ends your turn.",
    AgainRestart "On {throws} you go again; the third in a row sends you to the start.",
    Bump "Land on a rival and they go back to the start.",
    Swap "Land on a rival and they go to the square that you rolled from.",
    Return "Land on a rival and you go back to the square that you rolled from.",
    QuizAtLadders "At a ladder, answer a question: you climb only if right.",
    QuizAtSnakes "At a snake, answer a question: you slide only if wrong.",
    LandOn "Land on {squares} and you {action}.",
    CardGoesBack "A card goes back into its deck, which is shuffled.",
    ActsOnce "If a square or a card moves you to another such square, that one does not act.",
    AllHeld "If all are held, the game ends there.",
    Stuck "No rolls lead home from {squares}, so a player there is out.",
    ChanceByDie "For a chance of {chance}, roll a die of six sides: it happens on {faces}.",
    ReadOut "Where a number is underlined, read out the words of that square.",

    // Headings.
    HowToPlay "How to play",
    About "About this game",
    TheSquares "The squares",
    TheCards "The cards",
    TheQuestions "The questions",
    Question "Question {number}",
    ForTheTeacher "For the teacher",
    HowLong "How long it takes",
    TheOdds "The odds",
    TheAnswers "The answers",

    // The figures.
    Length "With {players} playing: about {minutes} minutes, in {rounds} rounds.",
    MostEnd "Nine games in ten end by round {round}.",
    LengthAlone "A player alone needs {rolls} rolls on average.",
    TurnTakes "That is on average, at {seconds} seconds a turn.",
    QuestionTakes "A question adds {seconds} seconds.",
    CardTakes "A card, or a square's words, adds {seconds} seconds.",
    Seats "With {players} playing, the chances to win, in order of play: {chances}.",
    NobodyWins "Nobody wins {share} of games.",
    BestPlan "The figures are for the best plan: the choices that get a player alone home in the fewest turns.",
    RightAnswers "The figures assume that {share} of answers are right.",

    // What is cut out.
    Counters "Counters",
    CountersHow "Cut along the solid lines, fold along the dotted ones, and glue the two feet together.",
    Die "The die",
    DieHow "Cut round the outside, fold along every line, and glue the grey flaps inside.",
    SpinnerHow "Hold a paper clip on the middle with the point of a pencil, and flick it round.",
    OwnDie "This one has too many faces for paper.",
    PosterHow "Cut along the dashed lines. Glue each sheet on to the strips that have its number.",

    // What joins the others.
    Sentence "{words}.",
    Comma "{one}, {next}",
    And "{one} and {last}",
    Or "{one} or {last}",
    More "{count} more",
    Range "{low} to {high}",
    Chance "{some} in {all}",
    Decimal "{whole}.{fraction}",
    Heads "heads",
    Tails "tails",
    Doubles "doubles",
}

impl Phrase {
    /// The names of its gaps, in order.
    pub fn gaps(self) -> impl Iterator<Item = &'static str> {
        gaps_in(self.english())
    }
}

/// What stands between each `{` and the next `}`, or else the end.
pub fn gaps_in(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).map(|rest| rest.split_once('}').map_or(rest, |(gap, _)| gap))
}
