# Model-translated, and not reviewed by a speaker.
site: Mis cursos
course: Mi primer curso
description: Dos lecciones breves para editar a tu gusto.
lessons:
  welcome:
    title: Bienvenida
    summary: Descubre cómo se escribe y se traduce una lección.
    quiz:
      - q: ¿Qué debe contener una traducción?
        options:
          - text: Una copia completa de la lección, con respuestas y código
            why: Las respuestas, las comprobaciones y el código del ejercicio vienen de la lección original.
          - text: Solo las palabras
            why: Todo lo demás se hereda, así que una corrección en el original llega a todos los idiomas.
    markdown: |
      Esta página es un archivo Markdown de `courses/first-course/`. Ejecuta `coursegen serve --watch`, cambia esta frase y guarda, y la página se recargará.

      ## Tradúcela {#translate}

      Cada idioma tiene su propia carpeta. Mientras una lección no esté traducida, se muestra el original con un aviso.

      :::tip
      Ejecuta `coursegen check` para encontrar enlaces rotos y cuestionarios con errores antes de publicar.
      :::
  first-exercise:
    title: Un primer ejercicio
    summary: Ejecuta Python en el navegador y comprueba tu código.
    exercise:
      prompt: Cambia `double` para que devuelva el doble de su argumento.
      hints:
        - En Python se multiplica con `*`.
      checkLabels:
        positive: Duplica un número positivo
        negative: Duplica un número negativo
    markdown: |
      Un bloque de código marcado con `run` se puede ejecutar en el navegador.

      ```python run
      for number in range(1, 4):
          print(number, number * number)
      ```

      El ejercicio siguiente también se comprueba allí. Su archivo está en la misma carpeta que [la primera lección](welcome.md).
