- id: element
  term: العنصر
  definition: مادة فيها نوع واحد من الذرات.
  lesson: formulas
- id: compound
  term: المركّب
  definition: عنصران أو أكثر مرتبطة بنسبة ثابتة.
  lesson: formulas
- id: coefficient
  term: المعامل
  definition: العدد الذي يسبق الصيغة ويُضرب فيها كلها.
  lesson: equations
- id: mole
  term: المول
  definition: نحو $6.02 \times 10^{23}$ جسيم.
  lesson: moles
- id: molar-mass
  term: الكتلة المولية
  definition: كتلة مول واحد من المادة.
  lesson: moles
