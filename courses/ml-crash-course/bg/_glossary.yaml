- id: overfitting
  term: Преобучение
  definition: Научаване на шума в обучаващите данни, което влошава предсказанията за нови данни.
  lesson: overfitting
- id: underfitting
  term: Недообучение
  definition: Пропускане на закономерността, защото моделът е твърде прост или твърде ограничен.
  lesson: overfitting
- id: validation-set
  term: Валидационно множество
  definition: Примери, изключени от обучението и използвани за сравняване на модели и настройки.
  lesson: overfitting
- id: cross-validation
  term: Кръстосано валидиране
  definition: Разделяне на данните на дялове, валидиране с всеки поред и усредняване на резултатите.
  lesson: overfitting
- id: regularisation
  term: Регуляризация
  definition: Наказание или ограничение, което пречи на модела да стане твърде сложен.
  lesson: ridge-lasso
- id: ridge
  term: Гребенова регресия (Ridge)
  definition: Линейна регресия с наказание за сумата от квадратите на теглата.
  lesson: ridge-lasso
- id: lasso
  term: Регресия Lasso
  definition: Линейна регресия с наказание за сумата от абсолютните стойности на теглата, което може да занули някои от тях.
  lesson: ridge-lasso
- id: hyperparameter
  term: Хиперпараметър
  definition: Настройка, избрана преди обучението, например максималната дълбочина на дърво.
  lesson: tree-settings
- id: gini-impurity
  term: Индекс на Джини
  definition: Мярка за това колко смесени са класовете в група; нула, когато класът е един.
  lesson: tree-settings
- id: grid-search
  term: Търсене по решетка
  definition: Оценяване на всяка комбинация от зададените стойности на хиперпараметрите.
  lesson: grid-random-search
- id: random-search
  term: Случайно търсене
  definition: Оценяване на определен брой случайно изтеглени комбинации от хиперпараметри.
  lesson: grid-random-search
- id: data-leakage
  term: Изтичане на данни
  definition: Използване при обучението на информация, недостъпна при предсказване, което прави оценките подвеждащи.
  lesson: grid-random-search
