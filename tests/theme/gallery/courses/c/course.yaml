title: {en: Every element, ar: كل العناصر}
description: {en: A course with one of each., ar: دورة فيها واحد من كل نوع.}
outcomes: [{en: Read a lesson, ar: قراءة درس}]
audience: {en: Anyone, ar: الجميع}
authors: [Model-written]
translators: [Model-translated]
sections:
  - {id: first, title: {en: First steps, ar: الخطوات الأولى}, lessons: [elements, questions]}
  - {id: more, title: {en: More, ar: المزيد}, lessons: [english-only]}
