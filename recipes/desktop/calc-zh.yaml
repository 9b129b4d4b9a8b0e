application: LibreOffice Calc
tags: ["group:office"]
locale: zh-CN
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: calc-budget-zh
    command: soffice --norestore --nologo --nolockcheck --language=zh-CN ~/budget.fods
    home: calc/budget
    steps:
      - {wait_for: 'role=toggle button[name="导航"]'}
      - {press: Shift+ArrowRight}
      - {press: Shift+ArrowRight}
      - {click: 'role=toggle button[name="导航"]'}
    items:
      - {id: calc-001-zh, translates: calc-001, instruction: 让这些金额在小数点后多显示一位, target: 增加小数位}
      - {id: calc-002-zh, translates: calc-002, instruction: 这些数字是钱数，给它们带上美元符号, target: 货币}
      - {id: calc-003-zh, translates: calc-003, instruction: 把选中的数值显示成百分之几, target: 百分比}
      - {id: calc-004-zh, translates: calc-004, instruction: 让选中的数字笔画更粗、更醒目, target: 粗体}
      - {id: calc-005-zh, translates: calc-005, instruction: 给这三个单元格涂上黄色底色, target: 背景颜色}
      - {id: calc-006-zh, translates: calc-006, instruction: 让较长的内容在单元格里分成多行显示, target: 文本换行}
      - {id: calc-007-zh, translates: calc-007, instruction: 让内容紧贴单元格的上边缘, target: 向上对齐}
      - {id: calc-008-zh, translates: calc-008, instruction: 我想用柱状图看这三个月的数据, target: 图表}
      - {id: calc-009-zh, translates: calc-009, instruction: 给表头加上下拉箭头，好把不符合条件的行隐藏起来, target: 自动筛选}
      - {id: calc-010-zh, translates: calc-010, instruction: 向下滚动时让表头一直留在屏幕上, target: 冻结行列}
      - {id: calc-011-zh, translates: calc-011, instruction: 给银行存一份能用 Acrobat 打开的固定版式副本, target: 直接导出为 PDF}
      - {id: calc-012-zh, translates: calc-012, instruction: 在这个单元格上给会计留句话, target: 'role=push button[name="批注"]'}
      - {id: calc-013-zh, translates: calc-013, instruction: 取用这些单元格的外观，再刷到别的单元格上, target: 克隆}
      - {id: calc-014-zh, translates: calc-014, instruction: 看看各项名称里有没有拼错的词, target: 拼写}
      - {id: calc-015-zh, translates: calc-015, instruction: 快速算出所选数字的总和, target: 选择函数}
      - {id: calc-016-zh, translates: calc-016, instruction: 设置打印在每一页顶端和底端的文字, target: 页眉与页脚}
      - {id: calc-017-zh, translates: calc-017, instruction: 在侧边面板里浏览剪贴画, target: 'role=toggle button[name="图库"]'}
      - {id: calc-018-zh, translates: calc-018, instruction: 把侧边面板切换到公式可用的各种运算的列表, target: 'role=toggle button[name="公式函数"]'}
      - {id: calc-019-zh, translates: calc-019, instruction: 用侧边面板跳到这片数据的最后一个单元格, target: 将光标移动到当前数据区域的结尾单元格。您可以使用「数据区域」按钮定位当前的数据区域。}
      - {id: calc-020-zh, translates: calc-020, instruction: 导航面板用完了，点它的小叉把它收起来, target: 关闭侧边栏面板}
      - {id: calc-021-zh, translates: calc-021, instruction: 打开含有分类汇总、有效性规则和行分组的菜单, target: 数据}
      - {id: calc-022-zh, translates: calc-022, instruction: 打开用来在已打开的文档之间切换的菜单, target: 窗口}
      - {id: calc-023-zh, translates: calc-023, instruction: 做一张可交互的交叉汇总表来归纳各项费用, target: 数据透视表}
      - {id: calc-024-zh, translates: calc-024, instruction: 先看看页面打到纸上会是什么样子, target: 打印预览}
      - {id: calc-025-zh, translates: calc-025, instruction: 用箭头标出哪些单元格参与了这个单元格的计算, absent: true, target: 追踪引用单元格}
      - {id: calc-026-zh, translates: calc-026, instruction: 开始录下我的操作，下个月好重放, absent: true, target: 录制宏}
