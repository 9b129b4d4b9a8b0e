application: LibreOffice Writer
tags: ["group:office"]
locale: ar-EG
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: writer-report-ar
    command: soffice --norestore --nologo --nolockcheck --language=ar ~/inspection.fodt
    home: writer/report
    steps:
      - {wait_for: 'role=toggle button[name="الملاح"]'}
      - {press: ArrowDown}
      - {press: ArrowDown}
      - {press: Shift+End}
      - {click: 'role=toggle button[name="الملاح"]'}
    items:
      - {id: writer-001-ar, translates: writer-001, instruction: اشطب الكلمات المحددة مع إبقائها مقروءة, target: شطب}
      - {id: writer-002-ar, translates: writer-002, instruction: ارفع النص المحدد فوق السطر، مثل الرقم 2 في المتر المربع, target: مرتفع}
      - {id: writer-003-ar, translates: writer-003, instruction: علِّم هذا السطر بقلم تحديد أصفر, target: لون تمييز المحارف}
      - {id: writer-004-ar, translates: writer-004, instruction: حوّل الكلمات المحددة إلى اللون الأحمر, target: لون الخط}
      - {id: writer-005-ar, translates: writer-005, instruction: مُدَّ الأسطر حتى تستوي عند الهامشين معًا, target: مساوً}
      - {id: writer-006-ar, translates: writer-006, instruction: حوّل هذه الفقرة إلى بند تسبقه نقطة, target: قائمة غير مرتّبة}
      - {id: writer-007-ar, translates: writer-007, instruction: اجعل المسافة بين أسطر هذه الفقرة مضاعفة, target: تباعد الأسطر}
      - {id: writer-008-ar, translates: writer-008, instruction: أظهِر المسافات وعلامات الجدولة ونهايات الفقرات المخفية, target: علامات التنسيق}
      - {id: writer-009-ar, translates: writer-009, instruction: اجعل ما يلي يبدأ في صفحة جديدة, target: فاصل صفحات}
      - {id: writer-010-ar, translates: writer-010, instruction: أضف صورة فوتوغرافية للألواح التالفة, target: صورة}
      - {id: writer-011-ar, translates: writer-011, instruction: أضف شبكة جديدة من ثلاثة صفوف وأربعة أعمدة, target: 'role=push button[name="جدول"]'}
      - {id: writer-012-ar, translates: writer-012, instruction: اذكر المصدر في أسفل هذه الصفحة, target: حاشية}
      - {id: writer-013-ar, translates: writer-013, instruction: سمِّ هذا الموضع حتى يمكن أن تشير إليه الروابط, target: علامة}
      - {id: writer-014-ar, translates: writer-014, instruction: غيّر كل كلمة "boards" إلى "planks", target: جِد واستبدل}
      - {id: writer-015-ar, translates: writer-015, instruction: انزع الكلمات المحددة من مكانها لألصقها في موضع آخر, target: قص}
      - {id: writer-016-ar, translates: writer-016, instruction: أخرِج نسخة ورقية من التقرير, target: اطبع}
      - {id: writer-017-ar, translates: writer-017, instruction: أزل عن الكلمات المحددة ما أُضيف إليها يدويًا من تنسيق, target: فرّغ}
      - {id: writer-018-ar, translates: writer-018, instruction: انقل فصل Summary كاملًا ليأتي بعد Findings, target: ينقل خط العنوان المحدد والنص أسفله إلى الأسفل بمقدار موضع عنوان واحد في الملّاح وفي المستند. لتنقل العنوان المحدد وليس النص المرتبط بالعنوان، استمر بالضغط على مفتاح التحكم ثم انقر هذه الأيقونة.}
      - {id: writer-019-ar, translates: writer-019, instruction: ثبّت هنا علامة مؤقتة من لوحة الملاح لأعود إليها لاحقًا, target: انقر هنا لتعيّن تذكيراً عند الموضع الحالي للمؤشر. يمكنك إعداد ما لا يزيد عن خمسة تذكيرات. لتقفز إلى تذكير ما، انقر أيقونة الملّاح، في نافذة الملّاح انقر أيقونة التذكير، ثم انقر زر السابق أو التالي.}
      - {id: writer-020-ar, translates: writer-020, instruction: من لوحة الملاح، تنقّل بين الحاشية وعلامتها في النص, target: يقفز بين نص الملاحظة الذيلية ومربط الملاحظة الذيلية.}
      - {id: writer-021-ar, translates: writer-021, instruction: بدّل اللوحة الجانبية إلى حجم الورق والهوامش, target: 'role=toggle button[name="الصفحة"]'}
      - {id: writer-022-ar, translates: writer-022, instruction: اعرض مكتبة الرسوم الجاهزة في اللوحة الجانبية, target: 'role=toggle button[name="المعرض"]'}
      - {id: writer-023-ar, translates: writer-023, instruction: افتح القائمة التي فيها عدد الكلمات ووحدات الماكرو وخيارات البرنامج, target: أدوات}
      - {id: writer-024-ar, translates: writer-024, instruction: افتح القائمة الخاصة ببناء استبيان فيه مربعات اختيار, target: استمارة}
      - {id: writer-025-ar, translates: writer-025, instruction: اقرأ لي الجملة المحددة بصوت مسموع, absent: true, target: القراءة بصوت عالٍ}
      - {id: writer-026-ar, translates: writer-026, instruction: عايِن هذه الرسالة للشخص التالي في قائمة المراسلة, absent: true, target: مُدخلة دمج المراسلات التالية}
