- id: element
  term: Element
  definition: A substance that has only one kind of atom.
  lesson: formulas
- id: compound
  term: Compound
  definition: Two or more elements, joined in a fixed ratio.
  lesson: formulas
- id: coefficient
  term: Coefficient
  definition: The number in front of a formula, which multiplies all of it.
  lesson: equations
- id: mole
  term: Mole
  definition: About $6.02 \times 10^{23}$ particles.
  lesson: moles
- id: molar-mass
  term: Molar mass
  definition: The mass of one mole of a substance.
  lesson: moles
