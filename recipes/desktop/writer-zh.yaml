application: LibreOffice Writer
tags: ["group:office"]
locale: zh-CN
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: writer-report-zh
    command: soffice --norestore --nologo --nolockcheck --language=zh-CN ~/inspection.fodt
    home: writer/report
    steps:
      - {wait_for: 'role=toggle button[name="导航"]'}
      - {press: ArrowDown}
      - {press: ArrowDown}
      - {press: Shift+End}
      - {click: 'role=toggle button[name="导航"]'}
    items:
      - {id: writer-001-zh, translates: writer-001, instruction: 把选中的文字划掉，但仍然看得清, target: 删除线}
      - {id: writer-002-zh, translates: writer-002, instruction: 把所选文字抬高缩小，就像平方米里的 2, target: 上标}
      - {id: writer-003-zh, translates: writer-003, instruction: 用黄色荧光笔把这一行标出来, target: 字符高亮显示颜色}
      - {id: writer-004-zh, translates: writer-004, instruction: 把选中的文字变成红色, target: 字符颜色}
      - {id: writer-005-zh, translates: writer-005, instruction: 拉开各行，让段落两边都整整齐齐, target: 两端对齐}
      - {id: writer-006-zh, translates: writer-006, instruction: 把这一段变成带圆点的条目, target: 无序号列表}
      - {id: writer-007-zh, translates: writer-007, instruction: 把这一段设成两倍行距, target: 单倍行距}
      - {id: writer-008-zh, translates: writer-008, instruction: 把看不见的空格、制表符和段落结尾显示出来, target: 格式用标记}
      - {id: writer-009-zh, translates: writer-009, instruction: 让后面的内容另起一页, target: 分页符}
      - {id: writer-010-zh, translates: writer-010, instruction: 放一张受损木板的照片进来, target: 'role=push button[name="图像…"]'}
      - {id: writer-011-zh, translates: writer-011, instruction: 新加一个三行四列的格子, target: 'role=push button[name="表格"]'}
      - {id: writer-012-zh, translates: writer-012, instruction: 在本页底部注明出处, target: 'role=push button[name="脚注"]'}
      - {id: writer-013-zh, translates: writer-013, instruction: 给这个位置起个名字，好让链接指向它, target: 'role=push button[name="书签"]'}
      - {id: writer-014-zh, translates: writer-014, instruction: 把所有的“boards”都改成“planks”, target: 查找与替换}
      - {id: writer-015-zh, translates: writer-015, instruction: 把选中的文字从这里拿走，好粘贴到别处, target: 剪切}
      - {id: writer-016-zh, translates: writer-016, instruction: 给我出一份纸质的报告, target: 打印}
      - {id: writer-017-zh, translates: writer-017, instruction: 去掉所选文字上手动加的样式效果, target: 清除}
      - {id: writer-018-zh, translates: writer-018, instruction: 把 Summary 整章挪到 Findings 之后, target: 将选中的标题，以及该标题下的文本内容，在「导航」窗口和文档中向下移动一个标题位置。如果想要仅只移动选中的标题，而不移动与之关联的文本，请按住 Ctrl 键，然后点击此图标。}
      - {id: writer-019-zh, translates: writer-019, instruction: 用导航面板在这里别一个临时记号，方便稍后回来, target: 点击此处可以在光标当前所在的位置设置提醒。您可以定义最多五个提醒。要跳转到某个提醒，请点击「导航」图标，在「导航」窗口中点击「提醒」图标，然后点击「上一提醒」或「下一提醒」按钮。}
      - {id: writer-020-zh, translates: writer-020, instruction: 在导航面板里，在脚注和它在正文中的标记之间来回跳转, target: 在脚注文本和脚注锚点 (脚注符) 之间跳转。}
      - {id: writer-021-zh, translates: writer-021, instruction: 把侧边面板切换到纸张大小和页边距, target: 'role=toggle button[name="页面"]'}
      - {id: writer-022-zh, translates: writer-022, instruction: 在侧边面板里显示现成的图案素材, target: 'role=toggle button[name="图库"]'}
      - {id: writer-023-zh, translates: writer-023, instruction: 打开含有字数统计、宏和程序选项的菜单, target: 工具}
      - {id: writer-024-zh, translates: writer-024, instruction: 打开用来制作带勾选框的问卷的菜单, target: 表单}
      - {id: writer-025-zh, translates: writer-025, instruction: 把选中的句子念给我听, absent: true, target: 朗读}
      - {id: writer-026-zh, translates: writer-026, instruction: 预览发给邮寄名单上下一位收件人的信, absent: true, target: 下一项邮件合并}
