application: LibreOffice Impress
tags: ["group:office"]
locale: zh-CN
viewport: [2560, 1440]
pairs: 0
direct: 0
pages:
  - name: impress-ferry-zh
    command: soffice --norestore --nologo --nolockcheck --language=zh-CN ~/ferry.fodp
    home: impress/ferry
    steps:
      - {wait_for: 'role=toggle button[name="导航"]'}
    items:
      - {id: impress-001-zh, translates: impress-001, instruction: 从头开始播放这份演示, target: 从首张幻灯片开始}
      - {id: impress-002-zh, translates: impress-002, instruction: 再做一张和这张一模一样的幻灯片, target: 创建幻灯片副本}
      - {id: impress-003-zh, translates: impress-003, instruction: 把这一页从演示里去掉, target: 删除幻灯片}
      - {id: impress-004-zh, translates: impress-004, instruction: 在这一页后面加一张空白页, target: 新建幻灯片}
      - {id: impress-005-zh, translates: impress-005, instruction: 嵌入一段渡轮的影片, target: 媒体}
      - {id: impress-006-zh, translates: impress-006, instruction: 加一张由数据生成的真正的统计图, target: 图表}
      - {id: impress-007-zh, translates: impress-007, instruction: 把票价按行和列排出来, target: 表格}
      - {id: impress-008-zh, translates: impress-008, instruction: 在柱子旁边拉出一块可以打字写说明的地方, target: 文本框}
      - {id: impress-009-zh, translates: impress-009, instruction: 画个圈把最高的柱子圈起来, target: 椭圆形}
      - {id: impress-010-zh, translates: impress-010, instruction: 加一个对话气泡, target: 标注形状}
      - {id: impress-011-zh, translates: impress-011, instruction: 给创纪录的那一年贴个五角徽章, target: 星形形状}
      - {id: impress-012-zh, translates: impress-012, instruction: 画一个立体的方块, target: 3D 对象}
      - {id: impress-013-zh, translates: impress-013, instruction: 用一条会跟着移动的线把两根柱子连起来, target: 连接符}
      - {id: impress-014-zh, translates: impress-014, instruction: 退回刚才的那次修改, target: 撤消}
      - {id: impress-015-zh, translates: impress-015, instruction: 从磁盘载入去年的演示, target: 打开}
      - {id: impress-016-zh, translates: impress-016, instruction: 在侧边面板里选择从一页换到下一页时的效果, target: 'role=toggle button[name="幻灯片过渡"]'}
      - {id: impress-017-zh, translates: impress-017, instruction: 调出能让柱子逐个飞入的侧边面板, target: 'role=toggle button[name="动画"]'}
      - {id: impress-018-zh, translates: impress-018, instruction: 在侧边面板里按名称列出所有幻灯片及其中的对象, target: 'role=toggle button[name="导航"]'}
      - {id: impress-019-zh, translates: impress-019, instruction: 把那一栏缩略图收掉, target: 关闭面板}
      - {id: impress-020-zh, translates: impress-020, instruction: 从磁盘里选一张照片做这张幻灯片的底图, target: 插入图像...}
      - {id: impress-021-zh, translates: impress-021, instruction: 在这一页上隐藏模板自带的图形，比如那条绿色横条, target: 母版对象}
      - {id: impress-022-zh, translates: impress-022, instruction: 打开可以排练计时的菜单, target: 幻灯片放映}
      - {id: impress-023-zh, translates: impress-023, instruction: 查一查幻灯片里有没有拼错的词, target: 拼写}
      - {id: impress-024-zh, translates: impress-024, instruction: 生成一份议会能用 Acrobat 阅读的副本, target: 直接导出为 PDF}
      - {id: impress-025-zh, translates: impress-025, instruction: 告诉我整份演示一共有多少字, absent: true, target: 字数统计}
      - {id: impress-026-zh, translates: impress-026, instruction: 邀请一位同事在线和我一起做, absent: true, target: 共享}
