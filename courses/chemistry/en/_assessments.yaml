final:
  - id: compounds
    q: Which of these are compounds? Choose all that are.
    options:
      - {text: 'Ammonia, $\ce{NH3}$', correct: true}
      - 'Nitrogen, $\ce{N2}$'
      - Air
      - {text: 'Carbon monoxide, $\ce{CO}$', correct: true}
    shuffle: true
  - id: atoms
    q: How many atoms does each formula have in all?
    pairs:
      - {left: '$\ce{NaCl}$', right: 2}
      - {left: '$\ce{Ca(OH)2}$', right: 5}
      - {left: '$\ce{H2SO4}$', right: 7}
      - {left: '$\ce{NH3}$', right: 4}
  - id: words
    cloze: A reaction turns reactants into {{products}}. To balance its equation, change only the {{coefficients|coefficient}}.
  - id: lightest
    q: Put one mole of each in order, the lightest first. A mole of H weighs 1 g, of C 12 g and of O 16 g.
    steps: ['$\ce{CH4}$', '$\ce{H2O}$', '$\ce{O2}$', '$\ce{CO2}$']
    points: 2
  - id: kiln
    q: 'A kiln heats 25 g of limestone: $\ce{CaCO3 -> CaO + CO2}$. What mass of gas escapes? A mole of Ca weighs 40 g.'
    number: 11
    tolerance: 1%
    unit: g
    why: A quarter of a mole of limestone gives a quarter of a mole of carbon dioxide.
    points: 3
